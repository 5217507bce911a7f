// Breaks: setting them on the selected state, and the list of all of them.
import { byId, find, make, setText, showEach, span } from "./dom.js";
import { act, nameOf, on, view } from "./store.js";

const anyAgent = find(HTMLInputElement, "break-any");
const oneAgent = find(HTMLInputElement, "break-one");

/** Requests on their way. Meanwhile the boxes stay as the user left them. */
let pending = 0;

/** @param {HTMLElement} output @param {number} state @param {number | null} agent @param {boolean} on */
async function setBreak(output, state, agent, on) {
  pending++;
  await act(output, "break", { state, on, agent, version: view.chart.version });
  pending--;
}

/** @param {import("./api.js").Break} entry */
function createChip({ state, agent }) {
  const label = agent === null ? nameOf(state) : `${nameOf(state)}, agent ${agent}`;
  const onclick = () => setBreak(byId("breaks-result"), state, agent, false);
  return make("button", { title: "Remove this break", onclick }, span("name", label));
}

function draw() {
  const breaks = view.overview?.breaks ?? [];
  byId("breaks").hidden = !breaks.length;
  showEach(byId("break-list"), breaks, {
    key: ({ state, agent }) => `${state} ${agent}`,
    create: createChip,
  });
  const here = breaks.filter(({ state }) => state === view.state?.id);
  if (!pending) {
    anyAgent.checked = here.some(({ agent }) => agent === null);
    oneAgent.checked = here.some(({ agent }) => agent === view.slot);
  }
  oneAgent.disabled = view.slot === undefined;
  setText(byId("break-who"), oneAgent.disabled ? "the picked one" : `agent ${view.slot}`);
}

for (const box of [anyAgent, oneAgent])
  box.onchange = () => {
    const agent = box === oneAgent ? (view.slot ?? null) : null;
    if (view.state) setBreak(byId("state-result"), view.state.id, agent, box.checked);
  };
on(["state", "overview", "agent"], draw);
