// Picking an agent by number, and its active states and timers.
import { byId, find, make, report, setText, shortcut, showEach, span } from "./dom.js";
import * as format from "./format.js";
import { describeMove } from "./history.js";
import { nameOf, on, pickAgent, selectNamed, stateOf, view } from "./store.js";

/** @import { Agent } from "./api.js" */

const slot = find(HTMLInputElement, "slot");
const result = byId("agent-result");

/** What the field and the result were last filled for. */
let shown = { slot: view.slot, error: view.agentError };

/** @param {Agent} agent */
function showStates({ states }) {
  const names = states.filter((id) => stateOf(id)?.atomic).map(nameOf);
  showEach(byId("active"), names, {
    key: (name) => name,
    create: (name) => make("button", { onclick: () => selectNamed(name) }, span("name", name)),
  });
}

/** @param {Agent} agent */
function showTimers({ timers, letters }) {
  const rows = [
    ...timers.map(({ transitions, left }) => ({
      moves: transitions.map(describeMove).join(", or "),
      left,
    })),
    ...letters.map(({ event, left }) => ({ moves: left === null ? event : `send ${event}`, left })),
  ].map(({ moves, left }) => ({
    moves,
    left: left === null ? "deferred" : `in ${format.seconds(left)}`,
  }));
  showEach(byId("timers"), rows, {
    key: (row) => `${rows.indexOf(row)} ${row.moves}`,
    create: ({ moves }) => make("li", { title: moves }, span("name", moves), span("quiet")),
    update: (row, { left }) => setText(row.children[1], left),
  });
}

on(["agent"], () => {
  const { agent, agentError } = view;
  if (view.slot !== shown.slot) slot.value = `${view.slot ?? ""}`;
  if (view.slot !== shown.slot || agentError !== shown.error)
    report(result, agentError && new Error(`Agent ${view.slot}: ${agentError.message}`));
  shown = { slot: view.slot, error: agentError };
  byId("no-agent").hidden = view.slot !== undefined;
  byId("agent").hidden = !agent;
  byId("agent").classList.toggle("outdated", Boolean(agentError));
  setText(byId("phase"), agent && !agentError ? agent.phase : "");
  if (!agent) return;
  showStates(agent);
  showTimers(agent);
});

byId("pick").onsubmit = (event) => {
  event.preventDefault();
  const text = slot.value.trim();
  if (!/^\d*$/.test(text)) return report(result, new Error(`'${text}' is not an agent's number`));
  report(result);
  pickAgent(text ? Number(text) : undefined);
};
shortcut("a", slot);
