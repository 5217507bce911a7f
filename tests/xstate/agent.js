/** Plays a script through `throng run`. */
import { execFileSync, spawnSync } from "node:child_process";
import { CONTEXT, GUARDS } from "./vocabulary.js";

const quote = JSON.stringify;
const NEWS = /to host: xstate\.(start|stop)\.actor\.(.*) src="?(.*?)"?$/;

function commandsOf({ settings, events, milliseconds }) {
  return [
    ...Object.entries(settings).map(([name, value]) =>
      GUARDS.includes(name) ? `guard 0 ${quote(name)} ${value}` : `set 0 ${quote(name)}=${value}`,
    ),
    ...events.map((event) => `send 0 ${quote(event)}`),
    `step ${milliseconds}ms`,
    "show 0",
  ];
}

export const scriptText = (script) => script.flatMap(commandsOf).join("\n") + "\n";

/** An object has a column for each member. */
function valueOf(data, key) {
  const members = () => Object.keys(CONTEXT[key][0]).map((name) => [name, data[`${key}.${name}`]]);
  return data[key] ?? Object.fromEntries(members());
}

function readSteps(output) {
  const steps = [];
  const calls = [];
  const logs = [];
  const news = [];
  for (const line of output.split("\n")) {
    calls.push(...(line.match(/^agent 0: call: (.*?) in /)?.slice(1) ?? []));
    logs.push(...(line.match(/agent 0: log: (.*)/)?.slice(1) ?? []));
    const [, change, id, src] = line.match(NEWS) ?? [];
    if (change) news.push({ id, src, change });
    if (!line.startsWith("{")) continue;
    const { states, data, done } = JSON.parse(line);
    const context = Object.fromEntries(
      Object.keys(CONTEXT).map((key) => [key, valueOf(data, key)]),
    );
    steps.push({
      states: states.sort(),
      context,
      done,
      calls: calls.splice(0),
      logs: logs.splice(0),
      news: news.splice(0),
    });
  }
  return steps;
}

/** Calls go to standard error, so the streams are joined to keep them with their steps. */
export function playAgent(throng, chart, script) {
  const command = ["-c", '"$0" run --json "$1" 2>&1', throng, chart];
  const { stdout, status } = spawnSync("sh", command, {
    input: scriptText(script),
    encoding: "utf8",
  });
  return { status, output: stdout, steps: readSteps(stdout) };
}

export const convert = (throng, chart) => execFileSync(throng, ["convert", chart]);
