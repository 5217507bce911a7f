// Small helpers for the document. Text goes in as text, never as markup.

/**
 * @template {Element} T
 * @param {new () => T} kind @param {string} id
 */
export function find(kind, id) {
  const element = document.getElementById(id);
  if (element instanceof kind) return element;
  throw new Error(`the page lacks #${id}`);
}

/** @param {string} id */
export const byId = (id) => find(HTMLElement, id);

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Partial<HTMLElementTagNameMap[Tag]>} [properties]
 * @param {(Node | string)[]} children
 */
export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** @param {string} className @param {string} [text] */
export const span = (className, text = "") => make("span", { className }, text);

/** A row in which to type a column's or a field's value. @param {string} name @param {string} type */
export function makeField(name, type) {
  const input = document.createElement("input");
  setAttributes(input, { "aria-label": name, autocomplete: "off", spellcheck: false });
  const row = make("label", { className: "field", title: name }, span("name", name));
  row.append(span("quiet", type), input);
  return { row, input };
}

/** @param {Element} element @param {Record<string, string | number | boolean>} attributes */
export function setAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag @param {Record<string, string | number>} [attributes]
 */
export function makeSvg(tag, attributes = {}) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  setAttributes(element, attributes);
  return element;
}

/** Leaves equal text alone, which saves layout and keeps what the user has highlighted.
 * @param {Element} element @param {string} text */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @type {WeakMap<Element, string | number>} */
const keys = new WeakMap();

/**
 * Gives `parent` a child for each item. A child lasts as long as its key, so a poll disturbs no
 * click, focus or typing. Items with equal keys each have their own.
 * @template Item @template {Element} Child
 * @param {Element} parent @param {Item[]} items
 * @param {{key: (item: Item, index: number) => string | number, create: (item: Item) => Child,
 *   update?: (child: Child, item: Item, index: number) => void}} how
 */
export function showEach(parent, items, { key, create, update }) {
  const wanted = items.map(key);
  const kept = new Set(/** @type {unknown[]} */ (wanted));
  const spare = new Map();
  for (const child of [...parent.children]) {
    if (kept.has(keys.get(child)) && !spare.has(keys.get(child))) spare.set(keys.get(child), child);
    else child.remove();
  }
  let next = parent.firstElementChild;
  items.forEach((item, index) => {
    const child = spare.get(wanted[index]) ?? create(item);
    spare.delete(wanted[index]);
    keys.set(child, wanted[index]);
    if (child === next) next = child.nextElementSibling;
    else parent.insertBefore(child, next);
    update?.(child, item, index);
  });
}

/** Says how an action went, beside where the user acted.
 * @param {HTMLElement} output @param {unknown} result An Error, some text, or nothing. */
export function report(output, result = "") {
  output.classList.toggle("error", result instanceof Error);
  setText(output, result instanceof Error ? result.message : `${result}`);
}

/** Presses a button, or goes to a field, on a key that is not meant for another control.
 * @param {string} key @param {HTMLElement} control */
export function shortcut(key, control) {
  const busy = key === " " ? "input, select, button" : "input:not([type=checkbox]), select";
  document.addEventListener("keydown", (event) => {
    if (event.key !== key || event.ctrlKey || event.metaKey || event.altKey) return;
    if (document.activeElement?.matches(busy)) return;
    event.preventDefault();
    if (control instanceof HTMLInputElement) {
      control.focus();
      control.select();
    } else control.click();
  });
}
