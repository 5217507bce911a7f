// A real host, and a real browser on its page. Every wait is for a condition.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";

const [throng, executablePath] = process.argv.slice(2);
const patience = 60_000;

const browser = await chromium.launch({
  executablePath,
  args: ["--disable-gpu", "--disable-quic"],
});
after(() => browser.close());

export const door = readFileSync(new URL("door.scxml", import.meta.url), "utf8");

/** Tries `check` until it throws no more. */
export async function eventually(check) {
  for (const deadline = Date.now() + patience; ; await sleep(60)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

export function makeFolder(t) {
  const folder = mkdtempSync(join(tmpdir(), "throng-page-"));
  t.after(() => rmSync(folder, { recursive: true }));
  return folder;
}

/** In one go, so that a host never reads half of it. */
export function saveFile(path, text) {
  writeFileSync(`${path}.new`, text);
  renameSync(`${path}.new`, path);
}

async function startHost(t, program, options, env) {
  const child = spawn(program, options, { env: { ...process.env, ...env } });
  const closed = once(child, "close");
  const said = { stdout: "", stderr: "" };
  for (const stream in said) child[stream].on("data", (text) => (said[stream] += text));
  t.after(() => child.kill("SIGKILL"));
  const address = await eventually(() => {
    assert.match(said.stderr, /^inspector: \S+\n/m);
    return said.stderr.match(/^inspector: (\S+)/m)[1];
  });
  async function stop() {
    child.kill("SIGINT");
    const [code] = await closed;
    assert.doesNotMatch(said.stderr, /Sanitizer|runtime error/);
    return { code, ...said };
  }
  return { child, address, stop };
}

/** Gathers what no page should cause. Chromium logs a refused request itself, which is no fault. */
function watchForFaults(page, address) {
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("request", (request) => request.url().startsWith(address) || faults.push(request.url()));
  page.on("console", (message) => {
    const refused =
      message.text().startsWith("Failed to load resource") &&
      /\/(api|chart\.svg.*)$/.test(message.location().url);
    if (message.type() === "error" && !refused) faults.push(message.text());
  });
  return faults;
}

function helpersFor(page) {
  const texts = (selector) => page.locator(selector).allTextContents();
  const row = (name) => page.getByRole("treeitem").and(page.getByTitle(name, { exact: true }));
  return {
    texts,
    row,
    button: (name) => page.getByRole("button", { name, exact: true }),
    field: (name) => page.getByLabel(name, { exact: true }),
    /** Playwright's `check` also reads the box at once, which a late poll may just have put back. */
    toggle: (name) => page.getByLabel(name, { exact: true }).click(),
    /** Waits until the elements that match have these texts, each a string or a pattern. */
    shows: (selector, ...expected) =>
      eventually(async () => {
        const found = await texts(selector);
        const fits = (want, i) => want instanceof RegExp && want.test(found[i]);
        const wanted = expected.map((want, i) => (fits(want, i) ? found[i] : want));
        assert.deepEqual(found, wanted, `${selector} shows ${JSON.stringify(found)}`);
      }),
    async pick(agent) {
      await page.getByLabel("Agent number").fill(`${agent}`);
      await page.keyboard.press("Enter");
    },
  };
}

/** Starts a program, and runs `body` on its page, which must then have caused no faults. */
export async function inspect(t, { program, options, env }, body) {
  const host = await startHost(t, program, options, env);
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  page.setDefaultTimeout(patience);
  const faults = watchForFaults(page, host.address);
  await page.goto(host.address);
  await body({ page, host, ...helpersFor(page) });
  assert.deepEqual(faults, []);
  await page.close();
  await host.stop();
}

/** The same for `throng run`. Its world steps only when `play` says so, until `runFreely`. */
export function inspectChart(t, { chart = door, agents = 100 }, body) {
  const folder = makeFolder(t);
  const path = join(folder, "chart.scxml");
  saveFile(path, chart);
  const options = ["run", path, "--agents", `${agents}`, "--inspect", "--watch"];
  return inspect(t, { program: throng, options }, async (rig) => {
    const play = (...lines) => rig.host.child.stdin.write(`${lines.join("\n")}\n`);
    play("step 0s");
    await rig.shows("#steps", "1");
    const runFreely = () => rig.host.child.stdin.end();
    await body({ ...rig, folder, play, runFreely, edit: (text) => saveFile(path, text) });
  });
}
