// The tree of states. Only the rows in sight are in the document, so a chart of any size is quick.
import { byId, find, make, setAttributes, setText, shortcut, showEach, span } from "./dom.js";
import * as format from "./format.js";
import { heatColour } from "./heat.js";
import { agentsIn, on, selectState, shareOf, stateOf, view } from "./store.js";

/** @import { State } from "./api.js" */

const rowHeight = 22;
const indent = 11;
const deepestIndent = 10;
/** @type {Record<string, string>} */
const kindSigns = { parallel: "∥", history: "H", final: "◉" };

const tree = byId("tree");
const filter = find(HTMLInputElement, "filter");
const occupied = find(HTMLInputElement, "occupied");

/** The names of the states whose children are hidden. @type {Set<string>} */
const folded = new Set();
/** @type {State[]} */
let rows = [];

/** Innermost first. @param {State} state */
function ancestors(state) {
  const found = [];
  for (let up = stateOf(state.parent); up; up = stateOf(up.parent)) found.push(up);
  return found;
}

const hasChildren = (/** @type {State} */ state) => stateOf(state.id + 1)?.parent === state.id;

function listRows() {
  const sought = filter.value.trim().toLowerCase();
  rows = view.chart.states.filter((state) =>
    sought
      ? state.name.toLowerCase().includes(sought)
      : !ancestors(state).some(({ name }) => folded.has(name)),
  );
  if (occupied.checked) rows = rows.filter((state) => agentsIn(state.id) || state === view.state);
  draw();
}

/** @param {State} state */
function toggle(state) {
  if (!folded.delete(state.name)) folded.add(state.name);
  listRows();
}

/** @param {State} state */
function createRow(state) {
  const level = ancestors(state).length;
  const twist = make("span", { className: "twist", onclick: () => toggle(state) });
  const row = make(
    "div",
    { id: `row${state.id}`, role: "treeitem", title: state.name, ariaLevel: `${level + 1}` },
    twist,
    span("name", state.name),
    span("kind", kindSigns[state.kind]),
    span("count"),
    make("span", { className: "bar" }, make("i")),
  );
  row.onclick = (event) => event.target === twist || selectState(state);
  row.style.height = `${rowHeight}px`;
  twist.style.marginLeft = `${indent * Math.min(level, deepestIndent)}px`;
  return row;
}

/** @param {HTMLElement} row @param {State} state */
function updateRow(row, state) {
  const [, , , count, bar] = row.children;
  const share = shareOf(state.id);
  setText(count, state.kind === "history" ? "" : format.count(agentsIn(state.id)));
  Object.assign(/** @type {HTMLElement} */ (bar.firstChild).style, {
    width: share ? `max(2px, ${100 * share}%)` : "0",
    background: state.atomic ? heatColour(Math.max(share, 0.3)) : "",
  });
  row.ariaSelected = `${state === view.state}`;
  row.ariaExpanded = hasChildren(state) ? `${!folded.has(state.name)}` : null;
  row.classList.toggle("vacant", !share);
  row.classList.toggle("active", view.agent?.states.includes(state.id) ?? false);
  row.classList.toggle("break", view.overview?.breaks.some((b) => b.state === state.id) ?? false);
}

function draw() {
  const list = byId("tree-rows");
  list.style.height = `${rows.length * rowHeight}px`;
  const first = Math.min(Math.floor(tree.scrollTop / rowHeight), Math.max(rows.length - 1, 0));
  list.style.paddingTop = `${first * rowHeight}px`;
  showEach(list, rows.slice(first, first + Math.ceil(tree.clientHeight / rowHeight) + 1), {
    key: (state) => state.id,
    create: createRow,
    update: updateRow,
  });
}

function revealSelection() {
  for (const { name } of view.state ? ancestors(view.state) : []) folded.delete(name);
  listRows();
  setAttributes(tree, { "aria-activedescendant": view.state ? `row${view.state.id}` : "" });
  const top = rowHeight * rows.findIndex((state) => state === view.state);
  if (top < 0) return;
  tree.scrollTop = Math.min(top, Math.max(tree.scrollTop, top + rowHeight - tree.clientHeight));
  draw();
}

/** @param {number} index */
const selectRow = (index) => selectState(rows[Math.max(0, Math.min(index, rows.length - 1))]);

const isOpen = (/** @type {State} */ state) => hasChildren(state) && !folded.has(state.name);

/** @type {Record<string, (at: number, state?: State) => void>} */
const keys = {
  ArrowDown: (at) => selectRow(at + 1),
  ArrowUp: (at) => selectRow(at - 1),
  PageDown: (at) => selectRow(at + Math.floor(tree.clientHeight / rowHeight)),
  PageUp: (at) => selectRow(at - Math.floor(tree.clientHeight / rowHeight)),
  Home: () => selectRow(0),
  End: () => selectRow(Infinity),
  Escape: () => selectState(undefined),
  ArrowRight: (at, state) => (state && folded.has(state.name) ? toggle(state) : selectRow(at + 1)),
  ArrowLeft: (_, state) =>
    state && (isOpen(state) ? toggle(state) : selectState(stateOf(state.parent) ?? state)),
};

tree.addEventListener("keydown", (event) => {
  if (!keys[event.key]) return;
  event.preventDefault();
  const at = rows.findIndex((state) => state === view.state);
  keys[event.key](at, rows[at]);
});

filter.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" && event.key !== "ArrowDown") return;
  event.preventDefault();
  selectRow(0);
  tree.focus();
});

filter.oninput = occupied.onchange = listRows;
tree.onscroll = draw;
new ResizeObserver(draw).observe(tree);
shortcut("/", filter);
on(["chart"], () => byId("tree-rows").replaceChildren());
on(["state"], revealSelection);
on(["overview"], listRows);
on(["agent"], draw);
