// What the picked agent has done lately, and why. The newest comes first.
import { byId, make, showEach, span } from "./dom.js";
import * as format from "./format.js";
import { nameOf, on, view } from "./store.js";

/** @import { Entry, Transition } from "./api.js" */

/** @param {number} id @returns {Transition | undefined} */
const transitionOf = (id) => view.chart.transitions[id - 1];

/** @param {number} id A transition. */
export function describeMove(id) {
  const { source = 0, targets = [] } = transitionOf(id) ?? {};
  const where = targets.length ? `→ ${targets.map(nameOf).join(", ")}` : "stays";
  return `${nameOf(source)} ${where}`;
}

/** @param {Entry} entry */
function describeCause({ cause, event, data = {}, transition }) {
  if (cause === "timer") return `after ${transitionOf(transition)?.after}`;
  if (cause === "eventless") return "eventless";
  if (cause === "request") return "by the host";
  const fields = Object.entries(data).map(([name, value]) => `${name}=${value}`);
  return [`on ${event}`, ...fields].join(" ");
}

/** @param {Entry} entry */
function describeOutcome({ kind, transition, state }) {
  if (kind === "dropped") return "No transition took it";
  if (kind === "deferred") return "Kept for later";
  if (kind === "requested") return `→ ${nameOf(state)}`;
  return describeMove(transition);
}

/** @param {Entry} entry */
function createRow(entry) {
  const { kind, transition, time } = entry;
  const cond = transitionOf(transition)?.cond;
  const move = describeOutcome(entry);
  const cause = span("cause", describeCause(entry));
  if (cond)
    cause.append(kind === "vetoed" ? ", but this was false: " : ", as ", make("code", {}, cond));
  const what = make("span", {}, kind === "taken" ? "" : span("tag", kind), span("move", move));
  return make("li", { className: kind }, what, span("quiet", format.seconds(time)), cause);
}

on(["agent"], () =>
  showEach(byId("history"), view.agent?.history.toReversed() ?? [], {
    key: (entry) => JSON.stringify(entry),
    create: createRow,
  }),
);
