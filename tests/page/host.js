// What the host may do to the page: stall, go, reload its chart, go back in time, and use any names.
import assert from "node:assert/strict";
import { it } from "node:test";
import { door, inspectChart } from "./rig.js";

async function stallingAndGoing({ shows, play, host, button }) {
  host.child.stdout.pause(); // so it blocks on a full pipe
  play("show all");
  await shows("#trouble", /not polling/);
  host.child.stdout.resume();
  await shows("#trouble", "");
  await host.stop();
  await shows("#trouble", /has gone/);
  await button("Pause").click();
  await shows("#world-result.error", /has gone/);
}

async function reloading({ page, shows, play, edit, row, pick, field, toggle }) {
  play("send 0-9 open", "step 1s");
  await row("Open").click();
  await pick(4);
  await field("Event").selectOption("hit");
  await field("amount").fill("12");
  await toggle("any agent");
  await shows("#break-list button", "Open");
  await shows("#time", "1.000 s");

  edit(door.replace('target="Open"', 'target="Opne"').replace("hp &lt;= 0", "hq &lt;= 0"));
  await shows("#errors li", /chart.scxml:\d+.*'(hq|Opne)'/, /chart.scxml:\d+.*'(hq|Opne)'/);
  edit(door.replace('<state id="Open">', '<state id="Ajar"/><state id="Open">'));
  await shows("#tree .name", "Whole", "Closed", "Ajar", "Open", "Broken");
  assert.ok(await page.locator("#broken").isHidden());
  await shows("#tree [aria-selected=true] .name", "Open");
  await shows("#s4.selected.active text", "Open");
  await shows("#agents-4", "10");
  await shows("#break-list button", "Open");
  await shows("#plot-key button", "Closed90", "Open10");
  assert.equal(await field("Event").inputValue(), "hit");
  assert.equal(await field("amount").inputValue(), "12");
}

async function goingBack({ page, shows, play, folder }) {
  const plotted = () =>
    page
      .locator("#plot polyline")
      .first()
      .evaluate((e) => e.points.length);
  const save = JSON.stringify(`${folder}/start.throng`);
  play(`save ${save}`, "send all open", "step 10s");
  await shows(".figure.rate", "10/s");
  play(`load ${save}`);
  await shows("#time", "0.000 s");
  await shows(".figure.rate");
  assert.equal(await plotted(), 1);
  play("send 0-2 open", "step 1s");
  await shows(".figure.rate", "3/s");
}

const markup = `<img/src=x/onerror=alert(1)></text><b>&amp;"`;
const escaped = markup.replace(/[<>&"]/g, (sign) => `&#${sign.charCodeAt(0)};`);
const chartOfMarkup = `<scxml xmlns:t="urn:throng" name="${escaped}">
  <datamodel><data id="label" t:type="symbol" expr="'${escaped}'"/></datamodel>
  <state id="${escaped}">
    <transition event="${escaped}" cond="label != '${escaped}'" target="${escaped}"/>
  </state>
</scxml>`;

async function namesStayText(rig) {
  const { page, shows, texts, play, edit, row, pick, field, button, toggle } = rig;
  await row(markup).click();
  await pick(0);
  await toggle("any agent");
  await shows("#active button, #break-list button, #state-name", markup, markup, markup);
  await button("Send").click();
  await shows("#send-result", `Sent ${markup} to 1 agent.`);
  play("step 1s");
  await shows("#history code", `label != '${markup}'`);
  await shows("#s1 text, #plot-key .name", markup, markup);
  assert.equal(await field("label").inputValue(), markup);
  assert.equal(await page.title(), `${markup} · Throng inspector`);
  edit(chartOfMarkup.replace('target="', 'target="no'));
  await shows("#errors li", /no state/);
  assert.ok((await texts("#errors li"))[0].includes(markup));
  assert.equal(await page.locator("b, img:not(h1 > img)").count(), 0);
}

export function hostTests() {
  it("says when the host stalls or goes", (t) =>
    inspectChart(t, { agents: 50_000 }, stallingAndGoing));
  it("follows edits, and keeps selections by name", (t) => inspectChart(t, {}, reloading));
  it("forgets the future when a save is loaded", (t) => inspectChart(t, {}, goingBack));
  it("keeps a chart's names as text", (t) =>
    inspectChart(t, { chart: chartOfMarkup }, namesStayText));
}
