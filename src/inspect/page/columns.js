// The picked agent's columns. Enter writes what was typed, and Escape gives it up.
import { byId, makeField, report, showEach } from "./dom.js";
import { act, on, view } from "./store.js";

/** @import { Column } from "./api.js" */

const result = byId("columns-result");

/** A field that has just been entered, which polls leave alone. @type {Element | undefined} */
let entered;
/** Whose fields these are. */
let owner = view.slot;

/** @param {HTMLInputElement} input */
function release(input) {
  input.classList.remove("edited");
  input.ariaInvalid = null;
  if (entered === input) entered = undefined;
}

/** @param {HTMLInputElement} input */
async function write(input) {
  const { value, ariaLabel: name } = input;
  const column = view.chart.columns.find((column) => column.name === name)?.id;
  const details = { agent: view.slot, column, value, version: view.chart.version };
  if (!(await act(result, "set", details))) input.ariaInvalid = "true";
  else if (input.value === value) release(input);
}

/** @param {Column} column */
function createRow({ name, type, shared }) {
  const { row, input } = makeField(name, shared ? `shared ${type}` : type);
  input.onfocus = () => (entered = input);
  input.onblur = () => (entered = undefined);
  input.oninput = () => input.classList.add("edited");
  input.onkeydown = ({ key }) => {
    if (key === "Enter") write(input);
    if (key !== "Escape") return;
    release(input);
    report(result);
    draw();
  };
  return row;
}

function draw() {
  if (owner !== view.slot) {
    owner = view.slot;
    byId("columns").replaceChildren();
    report(result);
  }
  if (!view.agent) return;
  const values = new Map(view.agent.columns.map(({ id, value }) => [id, value]));
  const columns = view.chart.columns.filter(({ id }) => values.has(id));
  showEach(byId("columns"), columns, {
    key: ({ name, type, shared }) => `${shared} ${type} ${name}`,
    create: createRow,
    update: (row, { id }) => {
      const input = /** @type {HTMLInputElement} */ (row.control);
      if (input !== entered && !input.matches(".edited")) input.value = values.get(id) ?? "";
    },
  });
}

on(["agent"], draw);
