// Turns Graphviz's picture into a heat map: it colours states, thickens edges, and adds figures.
import { makeSvg } from "./dom.js";
import * as format from "./format.js";
import { heatColour } from "./heat.js";
import { agentsIn, shareOf, view } from "./store.js";
import { trafficRates } from "./traffic.js";

/** @import { State } from "./api.js" */

/** Wraps `show` so that it touches the document only for a new value.
 * @template T @param {(value: T) => void} show */
function onChange(show) {
  /** @type {T | undefined} */
  let shown;
  return (/** @type {T} */ value) => value === shown || show((shown = value));
}

/**
 * A figure at a point of the picture, which is there only while it has text. Returns its setter.
 * @param {Element} layer @param {Record<string, string>} attributes
 * @param {number} x @param {number} y
 */
function createFigure(layer, attributes, x, y) {
  const figure = makeSvg("text", { ...attributes, x, y });
  return onChange((/** @type {string} */ text) => {
    figure.textContent = text;
    if (!text) figure.remove();
    else if (!figure.parentNode) layer.append(figure);
  });
}

/** @param {Element} layer @param {SVGGElement} group @param {State} state */
function markState(layer, group, { id, atomic }) {
  const { x, y, width, height } = group.getBBox();
  const attributes = { id: `agents-${id}`, class: `figure ${atomic ? "agents" : "total"}` };
  const write = atomic
    ? createFigure(layer, attributes, x + width + 3, y + height / 2)
    : createFigure(layer, attributes, x + width - 7, y + 4);
  const fill = onChange((/** @type {string} */ colour) =>
    group.style.setProperty("--heat", colour),
  );
  return (/** @type {Set<number>} */ active) => {
    write(agentsIn(id) ? format.compact(agentsIn(id)) : "");
    if (atomic) fill(agentsIn(id) ? heatColour(shareOf(id)) : "white");
    group.classList.toggle("active", active.has(id));
    group.classList.toggle("selected", id === view.state?.id);
  };
}

/** The rate goes under its caption, or after its line in a state.
 * @param {Element} layer @param {SVGGElement[]} groups @param {number} id */
function markTransition(layer, groups, id) {
  const caption = groups.find((group) => group.querySelector("text")) ?? groups[0];
  const { x, y, width, height } = caption.getBBox();
  const write = caption.matches(".node")
    ? createFigure(layer, { class: "figure rate" }, x + width / 2, y + height - 1)
    : createFigure(layer, { class: "figure rate beside" }, x + width + 3, y + height / 2);
  const thicken = onChange((/** @type {string} */ load) => {
    for (const group of groups) {
      group.classList.toggle("busy", load !== "");
      group.style.setProperty("--load", load);
    }
  });
  return (/** @type {number[]} */ rates, /** @type {number} */ busiest) => {
    const rate = rates[id - 1];
    write(rate ? `${format.rough(rate)}/s` : "");
    thicken(rate ? Math.sqrt(rate / busiest).toFixed(1) : "");
  };
}

/** The picture's groups by the id or class that names them, such as s7 or t7.
 * @param {SVGSVGElement} picture */
function indexGroups(picture) {
  /** @type {Map<string, SVGGElement[]>} */
  const groups = new Map();
  for (const group of picture.querySelectorAll("g"))
    for (const name of [group.id, ...group.classList])
      if (!groups.get(name)?.push(group)) groups.set(name, [group]);
  return groups;
}

/** @param {SVGSVGElement} picture It must be in the document, to be measured. */
export function createOverlay(picture) {
  const groups = indexGroups(picture);
  const layer = makeSvg("g");
  picture.querySelector(".graph")?.append(layer);
  const transitions = view.chart.transitions.flatMap(({ id }) => {
    const found = groups.get(`t${id}`);
    return found ? [markTransition(layer, found, id)] : [];
  });
  const states = view.chart.states.flatMap(
    (state) => groups.get(`s${state.id}`)?.map((group) => markState(layer, group, state)) ?? [],
  );
  return {
    paint() {
      const active = new Set(view.agent?.states);
      const rates = trafficRates();
      const busiest = rates.reduce((a, b) => Math.max(a, b), 0);
      for (const paint of transitions) paint(rates, busiest);
      for (const paint of states) paint(active);
    },
  };
}
