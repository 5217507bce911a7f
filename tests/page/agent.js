// Picking an agent, and what is shown of it.
import assert from "node:assert/strict";
import { it } from "node:test";
import { eventually, inspectChart } from "./rig.js";

async function picking({ page, shows, play, row, button, pick }) {
  play("send 20-79 open", "step 1s");
  await row("Open").click();
  await shows("#state-count", "60 agents · 60%");
  await shows("#members :is(:first-child, :last-child)", "20", "69");
  await button("More").click();
  await shows("#members :is(:first-child, :last-child)", "70", "79");
  await button("72").click();
  await shows("#phase", "running");
  await shows("#active button", "Open");
  await shows("#tree .active .name", "Whole", "Open");
  await shows("#timers span", "Open → Closed", "in 3599.000 s");
  await shows("#columns .name", "hp", "age", /draught/);
  await eventually(async () =>
    assert.deepEqual(
      await page.locator("#picture .active").evaluateAll((groups) => groups.map(({ id }) => id)),
      ["s1", "s3"],
    ),
  );

  await pick(3);
  await shows("#active button", "Closed");
  await shows("#columns .name", "hp", "age");
  play("despawn 3");
  await shows("#phase", "gone");
  await pick("three");
  await shows("#agent-result.error", "'three' is not an agent's number");
  await pick(5000);
  await shows("#agent-result.error", /5000/);
}

async function history({ shows, play, pick }) {
  await pick(7);
  await shows("#phase", "running");
  play("send 7 open", "step 3600s", "send 7 shut", "send 7 hit amount=2", "step 1s");
  play("send 7 hit amount=100", "step 1s");
  await shows(
    "#history li > :not(.quiet)",
    ...["Whole → Broken", "eventless, as hp <= 0"],
    ...["Whole stays", "on hit amount=100, as _event.data.amount > 5"],
    ...["droppedNo transition took it", "on hit amount=2"],
    ...["vetoedWhole stays", "on hit amount=2, but this was false: _event.data.amount > 5"],
    ...["droppedNo transition took it", "on shut"],
    ...["Open → Closed", "after 3600s"],
    ...["Closed → Open", "on open"],
  );
}

async function editing({ shows, play, pick, field }) {
  const holds = (name, value) =>
    eventually(async () => assert.equal(await field(name).inputValue(), value));
  await pick(7);
  await field("hp").fill("4");
  await field("hp").blur();
  play("set 7 hp=90", "step 2s");
  await holds("age", "2");
  await holds("hp", "4");
  await field("hp").press("Escape");
  await holds("hp", "90");

  await field("hp").fill("much");
  await field("hp").press("Enter");
  await shows("#columns-result.error", /much/);
  await field("hp").fill("-1.0");
  await field("hp").press("Enter");
  await holds("hp", "-1");
  await shows("#columns-result", "");
  play("step 1s");
  await shows("#active button", "Broken");
}

const clerk = `<scxml xmlns:t="urn:throng">
  <state id="Busy" t:defer="order">
    <onentry><send event="lunch" delay="50s"/></onentry>
    <transition event="bell" t:after="9s" target="Idle"/></state>
  <state id="Idle"><transition event="order"/></state>
</scxml>`;

async function waiting({ shows, play, pick }) {
  await pick(7);
  await shows("#phase", "running");
  play("send 7 order", "send 7 bell", "step 1s");
  await shows(
    "#timers span",
    "Busy → Idle",
    "in 8.000 s",
    "send lunch",
    /^in 4\d/,
    "order",
    "deferred",
  );
  play("request 7 Idle", "step 1s");
  await shows(
    "#history li > :not(.quiet)",
    ...["Idle stays", "on order"],
    ...[/requested.*→ Idle/, "by the host"],
    ...[/armed.*Busy → Idle/, "on bell"],
    ...[/deferred.*Kept for later/, "on order"],
  );
}

export function agentTests() {
  it("shows deferrals, armed timers and requests", (t) =>
    inspectChart(t, { chart: clerk }, waiting));
  it("picks an agent from a state or by number", (t) => inspectChart(t, {}, picking));
  it("says why each transition was or was not taken", (t) => inspectChart(t, {}, history));
  it("edits a column, and keeps what is being typed", (t) => inspectChart(t, {}, editing));
}
