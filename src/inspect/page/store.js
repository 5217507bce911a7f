// What the page knows and what the user has selected. Each panel draws itself from this.
import { post } from "./api.js";
import { report } from "./dom.js";

/** @import { Agent, Answers, Chart, Members, Overview, State } from "./api.js" */

export const view = {
  population: 0,
  /** @type {Chart} */
  chart: { version: NaN, name: "", states: [], transitions: [], events: [], columns: [] },
  /** Of that chart. @type {Overview | undefined} */
  overview: undefined,
  /** @type {State | undefined} */
  state: undefined,
  /** The selected state's agents, from the slot `membersFrom` on. @type {Members | undefined} */
  members: undefined,
  membersFrom: 0,
  /** The picked agent. @type {number | undefined} */
  slot: undefined,
  /** The last that was heard of it. @type {Agent | undefined} */
  agent: undefined,
  /** Why it is followed no further. @type {Error | undefined} */
  agentError: undefined,
};

/** @typedef {"population" | "chart" | "overview" | "state" | "members" | "agent" | "outdated"} Topic */
const bus = new EventTarget();

/** @param {Topic[]} topics @param {() => void} listener */
export function on(topics, listener) {
  for (const topic of topics) bus.addEventListener(topic, listener);
}

/** @param {Topic[]} topics */
export function announce(...topics) {
  for (const topic of topics) bus.dispatchEvent(new Event(topic));
}

/** @param {number} id @returns {State | undefined} */
export const stateOf = (id) => view.chart.states[id - 1];

/** @param {number} id */
export const nameOf = (id) => stateOf(id)?.name ?? "(top)";

/** @param {number} id */
export const agentsIn = (id) => view.overview?.agents[id - 1] ?? 0;

/** @param {number} id */
export const shareOf = (id) =>
  agentsIn(id) / (view.overview?.populations[view.population].agents || 1);

/** @param {State | undefined} state */
export function selectState(state) {
  Object.assign(view, { state, members: undefined, membersFrom: 0 });
  announce("state", "members", "outdated");
}

/** @param {string} name */
export const selectNamed = (name) =>
  selectState(view.chart.states.find((state) => state.name === name));

/** @param {number | undefined} slot */
export function pickAgent(slot) {
  Object.assign(view, { slot, agent: undefined, agentError: undefined });
  announce("agent", "outdated");
}

/** Takes a new chart. The selected state is kept by its name. @param {Chart} chart */
export function adoptChart(chart) {
  const state = chart.states.find(({ name }) => name === view.state?.name);
  Object.assign(view, { chart, state, overview: undefined, members: undefined, agent: undefined });
  announce("chart", "state", "members", "agent");
}

/** @param {number} population */
export function choosePopulation(population) {
  if (population === view.population) return;
  view.population = population;
  selectState(undefined);
  pickAgent(undefined);
  announce("population");
}

/**
 * @template {keyof Answers} Name
 * @param {Name} name @param {object} [details]
 */
export const ask = (name, details) => post(name, { population: view.population, ...details });

/**
 * Does what the user asked for. If that fails, `output` says why and there is no answer.
 * @template {keyof Answers} Name
 * @param {HTMLElement} output @param {Name} name @param {object} [details]
 */
export async function act(output, name, details) {
  report(output);
  try {
    return await ask(name, details);
  } catch (error) {
    report(output, error);
  } finally {
    announce("outdated");
  }
}
