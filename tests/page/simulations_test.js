// Usage: node simulations_test.js THRONG CHROMIUM THRONG_CROWD THRONG_RTS
import assert from "node:assert/strict";
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { it } from "node:test";
import { inspect, makeFolder, saveFile } from "./rig.js";

const [crowd, rts] = process.argv.slice(4);
const small = ["--inspect", "--agents", "400", "--threads", "1"];

it("pauses the crowd, while its window still follows edits and closes", (t) => {
  const charts = makeFolder(t);
  cpSync("bench/crowd", charts, { recursive: true });
  const path = join(charts, "person.scxml");
  const person = readFileSync(path, "utf8");
  const options = [...small, "--charts", charts];
  const program = { program: crowd, options, env: { SDL_VIDEODRIVER: "dummy" } };
  return inspect(t, program, async ({ shows, texts, button, host }) => {
    await shows("#steps", /^[1-9]/);
    await button("Pause").click();
    await shows("#status", "Paused");
    const ticks = Number((await texts("#steps"))[0].replaceAll(",", "")) + 1;
    await button("Step").click();
    await shows("#steps", ticks.toLocaleString("en"));

    saveFile(path, person.replaceAll("courtesy", "manners"));
    await shows("#errors li", /person.scxml: error: the program needs 'courtesy'/);
    saveFile(path, person.replaceAll("Reading", "Browsing"));
    await shows("#tree [title=Browsing] .name", "Browsing");
    await shows("#errors li");

    const { code, stdout, stderr } = await host.stop();
    assert.equal(code, 0);
    assert.match(stdout, new RegExp(`^${ticks} ticks`, "m"));
    assert.doesNotMatch(stderr, /no display/);
  });
});

it("shows each population of a headless battle, and goes to the one that hits a break", (t) =>
  inspect(t, { program: rts, options: [...small, "--headless"] }, async (rig) => {
    const { page, shows, texts, row, field, button, toggle, host } = rig;
    async function choose(name) {
      const option = page.locator("#population option", { hasText: new RegExp(name, "i") }).first();
      await field("Population").selectOption({ index: await option.evaluate((e) => e.index) });
      await shows("#picture .graph > text", new RegExp(name, "i"));
    }
    await button("Pause").click();
    await shows("#status", "Paused");
    await choose("match");
    await row("Paused").click();
    await toggle("any agent");
    await shows("#break-list button", "Paused");
    await field("Event").selectOption("pause");
    await field("Recipients").selectOption("all");
    await button("Send").click();
    await shows("#send-result", "Sent pause to 1 agent. It arrives in the next step.");

    await choose("archer");
    assert.ok(!(await texts("#tree .name")).includes("Paused"));
    await button("Resume").click();
    await shows("#status", "Agent 0 entered Paused");
    await shows("#population :checked", /match/i);
    await shows("#active button", "Paused");
    assert.match((await host.stop()).stdout, /^Halted/m);
  }));
