// The world as a whole: its populations, clock and counters, pausing, and a broken edit's errors.
import { byId, find, make, setText, shortcut, showEach } from "./dom.js";
import * as format from "./format.js";
import { act, choosePopulation, nameOf, on, view } from "./store.js";

/** @import { Overview } from "./api.js" */

const population = find(HTMLSelectElement, "population");

/** @param {Overview} overview */
function describeStatus({ paused, hit }) {
  if (hit?.population === view.population) return `Agent ${hit.agent} entered ${nameOf(hit.state)}`;
  return paused ? "Paused" : "Running";
}

/** @param {Overview} overview */
function showPopulations({ populations }) {
  showEach(population, populations, {
    key: (_, index) => index,
    create: () => make("option"),
    update: (option, { name, agents }, index) => {
      const number = populations.length > 1 ? `${index}: ` : "";
      setText(option, `${number}${name || "unnamed"} · ${format.agents(agents)}`);
    },
  });
  if (population.selectedIndex !== view.population) population.selectedIndex = view.population;
}

/** @param {Overview} overview */
function showErrors({ errors }) {
  byId("broken").hidden = !errors.length;
  showEach(byId("errors"), errors, { key: (text) => text, create: (text) => make("li", {}, text) });
}

on(["overview"], () => {
  const { overview } = view;
  if (!overview) return;
  showPopulations(overview);
  showErrors(overview);
  setText(byId("pause"), overview.paused ? "Resume" : "Pause");
  setText(byId("status"), describeStatus(overview));
  byId("status").className = overview.hit ? "hit" : overview.paused ? "paused" : "running";
  setText(byId("time"), format.seconds(overview.time));
  setText(byId("steps"), format.count(overview.steps));
  for (const name of ["handled", "unmatched", "undeliverable"])
    setText(byId(name), format.count(overview.messages[name]));
});

on(["chart"], () => (document.title = `${view.chart.name || "Chart"} · Throng inspector`));

population.onchange = () => choosePopulation(population.selectedIndex);
byId("pause").onclick = () =>
  act(byId("world-result"), "pause", { paused: !view.overview?.paused });
byId("step").onclick = () => act(byId("world-result"), "step");
shortcut(" ", byId("pause"));
shortcut("n", byId("step"));
