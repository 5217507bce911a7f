// What the host answers. Ids count from 1, and change when a chart is reloaded.

/**
 * @typedef {{id: number, name: string, parent: number, kind: string, atomic: boolean}} State
 * @typedef {{id: number, source: number, targets: number[], event: string, cond: string,
 *   after: string}} Transition
 * @typedef {{name: string, fields: {name: string, type: string}[]}} ChartEvent
 * @typedef {{id: number, name: string, type: string, shared: boolean}} Column
 * @typedef {{version: number, name: string, states: State[], transitions: Transition[],
 *   events: ChartEvent[], columns: Column[]}} Chart
 *
 * @typedef {{state: number, agent: number | null}} Break
 * @typedef {{time: number, steps: number, paused: boolean, errors: string[], version: number,
 *   populations: {name: string, agents: number}[], agents: number[], traffic: number[],
 *   messages: Record<string, number>, breaks: Break[],
 *   hit: {population: number, agent: number, state: number} | null}} Overview
 *
 * @typedef {{total: number, agents: number[], more: boolean}} Members
 * @typedef {{state: number, transitions: number[], left: number}} Timer
 * @typedef {{time: number, transition: number, state: number,
 *   kind: "taken" | "vetoed" | "armed" | "deferred" | "dropped" | "requested",
 *   cause: "event" | "timer" | "eventless" | "request", event?: string, data?: Record<string, string>}} Entry
 * @typedef {{agent: number, phase: string, states: number[], timers: Timer[], history: Entry[],
 *   letters: {event: string, left: number | null}[],
 *   columns: {id: number, value: string}[]}} Agent
 *
 * @typedef {{chart: Chart, overview: Overview, list: Members, agent: Agent, send: {sent: number},
 *   pause: unknown, step: unknown, break: unknown, set: unknown}} Answers
 */

/** The host is there, but asking it the same again is of no use. */
export class Refusal extends Error {}

/** @param {string} url @param {RequestInit} [options] */
async function request(url, options) {
  const response = await fetch(url, options).catch(() => {
    throw new Error("The host has gone. When it starts again, open the address that it prints.");
  });
  if (response.ok) return response;
  if (response.status === 503)
    throw new Error("The host is not polling the inspector. It may be busy, or in a debugger.");
  const { error } = await response.json();
  throw new Refusal(error);
}

/**
 * @template {keyof Answers} Name
 * @param {Name} name @param {object} details @returns {Promise<Answers[Name]>}
 */
export async function post(name, details) {
  const response = await request("api", {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ do: name, ...details }),
  });
  return response.json();
}

/** @param {number} population */
export async function fetchPicture(population) {
  const text = await (await request(`chart.svg?population=${population}`)).text();
  const parsed = new DOMParser().parseFromString(text, "image/svg+xml");
  const root = parsed.documentElement;
  if (root instanceof SVGSVGElement && !parsed.querySelector("parsererror")) return root;
  throw new Refusal("it is not well-formed SVG");
}
