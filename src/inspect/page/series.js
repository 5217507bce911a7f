// The record behind the plot, and the choice of the states that are worth a line.
import { on, view } from "./store.js";

/** @import { State } from "./api.js" */

const mostSamples = 240;
const colours = ["#2563c9", "#e8743b", "#19a979", "#b455b6", "#d9a800", "#13a4b4", "#d64560"];
const selectedColour = "#1d2530";

/** Agents by state id less 1, oldest first. @type {{time: number, agents: Uint32Array}[]} */
export let samples = [];
/** The states that the samples are of. @type {State[]} */
let states = [];
/** Each state's peak, which fades so that others get their turn. @type {number[]} */
let peaks = [];
/** The name of the state that has each colour. @type {(string | undefined)[]} */
let holders = [];

on(["population"], () => (samples = []));

// A reloaded chart keeps the record of the states whose names remain.
on(["chart"], () => {
  const was = new Map(states.map(({ name }, index) => [name, index]));
  states = view.chart.states;
  const sources = states.map(({ name }) => was.get(name) ?? -1);
  for (const sample of samples)
    sample.agents = Uint32Array.from(sources, (index) => sample.agents[index] ?? 0);
  peaks = sources.map((index) => (samples.length && peaks[index]) || 0);
});

on(["overview"], () => {
  if (!view.overview) return;
  const { time, agents } = view.overview;
  const fade = time === samples.at(-1)?.time ? 1 : 0.96;
  peaks = agents.map((count, index) => Math.max(count, fade * peaks[index]));
  samples = samples.filter((sample) => sample.time < time).slice(1 - mostSamples);
  samples.push({ time, agents: Uint32Array.from(agents) });
});

/** The fullest atomic states, each keeping its colour, and the selected one. */
export function chooseSeries() {
  const fullest = states
    .filter(({ atomic, id }) => atomic && peaks[id - 1])
    .sort((a, b) => peaks[b.id - 1] - peaks[a.id - 1])
    .slice(0, colours.length);
  const names = fullest.map(({ name }) => name);
  const newcomers = names.filter((name) => !holders.includes(name));
  holders = colours.map((_, i) => names.find((name) => name === holders[i]) ?? newcomers.shift());
  const series = fullest.map((state) => ({ state, colour: colours[holders.indexOf(state.name)] }));
  if (view.state && !fullest.includes(view.state))
    series.push({ state: view.state, colour: selectedColour });
  return series.sort((a, b) => a.state.id - b.state.id);
}
