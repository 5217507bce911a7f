// Pausing, stepping, breaks and messages.
import assert from "node:assert/strict";
import { it } from "node:test";
import { eventually, inspectChart } from "./rig.js";

async function send({ page, button, field }, event, recipients) {
  await field("Event").selectOption(event);
  await field("Recipients").selectOption(recipients);
  await button("Send").click();
  await page.locator("#send-result:not(:empty)").waitFor();
}

async function pausing({ page, shows, texts, button, runFreely }) {
  const steps = async () => Number((await texts("#steps"))[0].replaceAll(",", ""));
  runFreely();
  await page.keyboard.press("Space");
  await shows("#status", "Paused");
  const before = await steps();
  await button("Step").click();
  await eventually(async () => assert.equal(await steps(), before + 1));
  await page.keyboard.press("n");
  await eventually(async () => assert.equal(await steps(), before + 2));
  await shows("#status", "Paused");
  await button("Resume").click();
  await shows("#status", "Running");
  await eventually(async () => assert.ok((await steps()) > before + 5));
}

async function breaking({ shows, play, row, button, field, pick, toggle }) {
  await row("Open").click();
  await toggle("any agent");
  await shows("#break-list button", "Open");
  await row("Broken").click();
  play("send 42 open", "step 1s");
  await shows("#status", "Agent 42 entered Open");
  await shows("#phase", "running");
  assert.equal(await field("Agent number").inputValue(), "42");
  await shows("#state-name", "Open");
  await shows("#history .move", "Closed → Open");

  await toggle("any agent");
  await shows("#break-list button");
  await pick(9);
  await toggle("agent 9");
  await shows("#break-list button", "Open, agent 9");
  await button("Resume").click();
  play("send 8 open", "step 1s", "send 9 open", "step 1s");
  await shows("#status", "Agent 9 entered Open");
  await shows("#time", "3.000 s");
  await button("Open, agent 9 ×").click();
  await shows("#break-list button");
}

async function sending(rig) {
  const { shows, play, row, button, field, pick } = rig;
  assert.ok(await button("Send").isDisabled());
  await pick(5);
  await send(rig, "open", "agent");
  await shows("#send-result", "Sent open to 1 agent.");
  play("step 1s");
  await shows("#tree .count", "100", "99", "1", "0");

  await row("Closed").click();
  await field("Event").selectOption("hit");
  await field("amount").fill("lots");
  await send(rig, "hit", "state");
  await shows("#send-result.error", /lots/);
  await field("amount").fill("100");
  await send(rig, "hit", "state");
  await shows("#send-result", "Sent hit to 99 agents.");
  await send(rig, "shut", "all");
  await shows("#send-result", "Sent shut to 100 agents.");
  play("step 1s");
  await shows("#tree .count", "1", "1", "0", "99");
}

export function steeringTests() {
  it("pauses, steps and resumes", (t) => inspectChart(t, {}, pausing));
  it("breaks for any agent, or for one", (t) => inspectChart(t, {}, breaking));
  it("sends to an agent, a state or all", (t) => inspectChart(t, {}, sending));
}
