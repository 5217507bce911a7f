// The heat map, the tree and the plot.
import assert from "node:assert/strict";
import { it } from "node:test";
import { eventually, inspectChart } from "./rig.js";

const styleOf = (page, selector, property) =>
  page
    .locator(selector)
    .first()
    .evaluate((e, name) => getComputedStyle(e)[name], property);

async function countsAndTraffic({ page, shows, play, row }) {
  await shows("#agents-2", "1K");
  play("send 0-249 open", "send 0-9 hit amount=7", "step 2s");
  await shows("#tree .count", "1,000", "750", "250", "0");
  await shows("#agents-1, #agents-2, #agents-3, #agents-4", "1K", "750", "250");
  await shows(".figure.rate", "5/s", "125/s");
  await shows("header dd", "2.000 s", "2", "260", "0", "0");
  assert.equal(await page.locator(".edge.busy").count(), 2);

  const fills = await Promise.all([2, 3, 4].map((id) => styleOf(page, `#s${id} path`, "fill")));
  const [closed, open, broken] = fills.map((fill) => Number(fill.match(/\d+/g)[2]));
  assert.ok(closed < open && open < broken, `a fuller state is hotter: ${fills}`);
  assert.equal(
    await row("Open")
      .locator(".bar i")
      .evaluate((bar) => bar.offsetWidth),
    9,
  );

  await shows("#plot-key button", "Closed750", "Open250");
  assert.equal(
    await page
      .locator("#plot polyline")
      .first()
      .evaluate((e) => e.points.length),
    2,
  );
  await page.locator("#plot").hover({ position: { x: 50, y: 50 } });
  await shows("#plot-key button", "Closed1,000", "Open0");

  play("step 2s");
  await shows(".figure.rate");
}

async function panAndZoom({ page, shows, button }) {
  const box = () => page.locator("#s3").boundingBox();
  const fitted = await box();
  await page.locator("#s3").click();
  await shows("#state-name", "Open");
  await page.keyboard.press("f");
  const start = await box();
  assert.ok(Math.abs(start.x - fitted.x) < 5);

  await page.locator("#s2").hover();
  await page.mouse.down();
  const from = await page.locator("#s2").boundingBox();
  await page.mouse.move(from.x + from.width / 2 + 40, from.y + from.height / 2, { steps: 4 });
  await page.mouse.up();
  assert.equal(Math.round((await box()).x - start.x), 40);
  await page.keyboard.press("ArrowRight");
  assert.equal(Math.round((await box()).x - start.x), -20);
  await shows("#state-name", "Open");

  await page.mouse.wheel(0, -300);
  await eventually(async () => assert.ok((await box()).width > 1.5 * start.width));
  await button("Fit").click();
  assert.deepEqual(await box(), start);
  await page.keyboard.press("-");
  assert.ok((await box()).width < 0.9 * start.width);
}

async function treeByKeyboard({ page, shows, field }) {
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await press("/", "o", "p");
  await shows("#tree .name", "Open");
  await press("Backspace", "Backspace", "Enter", "ArrowDown");
  await shows("#state-name", "Closed");
  await press("ArrowLeft", "ArrowLeft");
  await shows("#tree .name", "Whole", "Broken");
  await press("ArrowRight", "End");
  await shows("#tree .name", "Whole", "Closed", "Open", "Broken");
  await shows("#tree [aria-selected=true] .name", "Broken");
  await field("in use").check();
  await shows("#tree .name", "Whole", "Closed", "Broken");
}

const manyLoops = (id) => `<transition event="again" cond="on" target="${id}"/>`.repeat(7);
const manyStates = Array.from({ length: 4096 }, (_, i) => `S${i + 1}`)
  .map((id) => `<state id="${id}">${manyLoops(id)}</state>`)
  .join("");
const tooLargeToDraw = `<scxml><datamodel><data id="on" expr="true"/></datamodel>${manyStates}</scxml>`;

async function largeTree({ page, shows }) {
  await shows("#picture-note", /^There is no picture: .+/);
  await page.getByRole("tree").press("End");
  await shows("#tree [aria-selected=true] .name", "S4096");
  assert.ok((await page.getByRole("treeitem").count()) < 50);
}

export function chartTests() {
  it("shows agents and traffic", (t) => inspectChart(t, { agents: 1000 }, countsAndTraffic));
  it("pans, zooms and fits the picture", (t) => inspectChart(t, {}, panAndZoom));
  it("finds and folds states by keyboard", (t) => inspectChart(t, {}, treeByKeyboard));
  it("has a light tree for a chart that is too large to draw", (t) =>
    inspectChart(t, { chart: tooLargeToDraw }, largeTree));
}
