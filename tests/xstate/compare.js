/**
 * Plays random machines through XState and Throng, and compares states, context, actions and actors.
 * Each is also played as the SCXML that `throng convert` makes of it.
 *
 *     node compare.js THRONG [COUNT [FIRST_SEED]]
 */
import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { convert, playAgent, scriptText } from "./agent.js";
import { createDice } from "./dice.js";
import { Oracle } from "./oracle.js";
import { randomMachine } from "./random_machine.js";
import { DELAYS, EVENTS, GUARDS, UNMENTIONED_EVENTS } from "./vocabulary.js";

const STEPS = 25;

/** What a random machine may hold that docs/xstate.md says is refused. */
const REFUSALS = /from within its parent|machine itself|history at its top|itself a region/;

const [throng, count = 100, firstSeed = 1] = process.argv.slice(2);
const folder = mkdtempSync(join(tmpdir(), "throng-xstate-"));
const totals = { compared: 0, refused: 0, steps: 0, starts: 0 };

function randomScript(dice, text) {
  const mentioned = (names) => names.filter((name) => text.includes(JSON.stringify(name)));
  const some = (names, percent) => mentioned(names).filter(() => dice.chance(percent));
  const answers = new Oracle(text).answers();
  const known = () => (answers.length && dice.chance(30) ? answers : EVENTS);
  return Array.from({ length: STEPS }, (_, step) => ({
    settings: Object.fromEntries([
      ...some(GUARDS, 25).map((name) => [name, dice.chance(45)]),
      ...some(DELAYS, step ? 10 : 100).map((name) => [name, dice.pick([50, 100, 200, 350])]),
    ]),
    events: dice.several(0, 3, () => dice.pick(dice.chance(85) ? known() : UNMENTIONED_EVENTS)),
    milliseconds: dice.pick([0, 0, 50, 100, 100, 450]),
  }));
}

function expectedSteps(text, script) {
  const oracle = new Oracle(text);
  const steps = [];
  for (const step of script) {
    const outcome = oracle.play(step);
    if (!outcome) break;
    steps.push(outcome);
  }
  return steps;
}

function isRefusal({ status, output }) {
  const errors = output.split("\n").filter((line) => line.includes("error:"));
  return status === 1 && errors.length > 0 && errors.every((line) => REFUSALS.test(line));
}

/** Each actor's starts and stops must be in order, but those of different actors need not be. */
const byActor = (step) => ({
  ...step,
  news: step?.news.slice().sort((a, b) => (a.id > b.id) - (a.id < b.id)),
});

function expectSteps(run, expected, label) {
  assert.equal(run.status, 0, `${label}:\n${run.output}`);
  expected.forEach((outcome, step) =>
    assert.deepEqual(
      { label, step, ...byActor(run.steps[step]) },
      { label, step, ...byActor(outcome) },
    ),
  );
}

function compare(seed) {
  const dice = createDice(seed);
  const text = JSON.stringify(randomMachine(dice), null, 1);
  const whole = randomScript(dice, text);
  const expected = expectedSteps(text, whole);
  const script = whole.slice(0, expected.length);
  const chart = join(folder, "machine.json");
  writeFileSync(chart, text);
  writeFileSync(join(folder, "script"), scriptText(script));
  const run = playAgent(throng, chart, script);
  if (isRefusal(run)) {
    totals.refused++;
    return;
  }
  expectSteps(run, expected, `seed ${seed}, kept in ${folder}`);
  const converted = join(folder, "converted.scxml");
  writeFileSync(converted, convert(throng, chart));
  expectSteps(playAgent(throng, converted, script), expected, `seed ${seed} as ${converted}`);
  totals.compared++;
  totals.steps += expected.length;
  totals.starts += expected
    .flatMap(({ news }) => news)
    .filter(({ change }) => change === "start").length;
}

for (let i = 0; i < Number(count); i++) compare(Number(firstSeed) + i);
rmSync(folder, { recursive: true });
console.log(totals);
assert.ok(totals.steps > (Number(count) * STEPS) / 3, "too few steps were compared");
assert.ok(totals.starts > Number(count), "too few actors were started");
