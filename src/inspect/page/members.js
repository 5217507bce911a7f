// The selected state, and its agents to pick from.
import { byId, find, make, report, setText, showEach } from "./dom.js";
import * as format from "./format.js";
import { agentsIn, announce, on, pickAgent, shareOf, view } from "./store.js";

const list = byId("members");
const first = find(HTMLButtonElement, "members-first");
const next = find(HTMLButtonElement, "members-next");

/** The list that is on the screen. */
let shown = view.members;

/** The numbers keep still for a moment after the user has moved among them. */
let heldUntil = 0;
const hold = () => (heldUntil = performance.now() + 2000);
const isHeld = () => shown && view.members && performance.now() < heldUntil;

function showState() {
  const { state } = view;
  byId("state").hidden = !state;
  if (!state) return;
  setText(byId("state-name"), state.name);
  const share = format.percent(shareOf(state.id));
  setText(byId("state-count"), `${format.agents(agentsIn(state.id))} · ${share}`);
}

function showMembers() {
  if (!isHeld()) shown = view.members;
  showEach(list, shown?.agents ?? [], {
    key: (slot) => slot,
    create: (slot) => make("button", { onclick: () => pickAgent(slot) }, `${slot}`),
    update: (button, slot) => (button.ariaPressed = `${slot === view.slot}`),
  });
  first.disabled = !view.membersFrom;
  next.disabled = !shown?.more;
}

/** @param {number} slot */
function listFrom(slot) {
  view.membersFrom = slot;
  list.scrollTop = heldUntil = 0;
  announce("outdated");
}

list.onpointermove = list.onkeyup = hold;
first.onclick = () => listFrom(0);
next.onclick = () => listFrom((shown?.agents.at(-1) ?? 0) + 1);
on(["state"], () => report(byId("state-result")));
on(["state", "overview"], showState);
on(["members", "agent"], showMembers);
