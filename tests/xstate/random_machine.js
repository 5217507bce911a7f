/** A random machine, as JSON that uses every form the reader takes. */
import * as words from "./vocabulary.js";

const escape = (key) => key.replace(/[.\\]/g, "\\$&");
const isHistory = (node) => node.type === "history";
const lineage = (node) => (node ? [...lineage(node.parent), node] : []);
const holds = (ancestor, node) => lineage(node).includes(ancestor);
const subtree = (node) => [node, ...node.children.flatMap(subtree)];

function pathBetween(ancestor, node) {
  const below = lineage(node).slice(lineage(ancestor).length);
  return below.map(({ key }) => escape(key)).join(".");
}

function randomType(dice, parent, depth) {
  if (depth < 4 && dice.chance(parent ? 65 - 15 * depth : 100))
    return dice.chance(30) ? "parallel" : "compound";
  return parent.type === "compound" && dice.chance(parent.parent ? 30 : 8) ? "final" : "atomic";
}

function randomTree(dice, parent, key, depth) {
  const node = { key, parent, type: randomType(dice, parent, depth), children: [] };
  if (node.type !== "compound" && node.type !== "parallel") return node;
  for (const child of dice.distinct(2, node.type === "parallel" ? 3 : 4, words.KEYS))
    node.children.push(randomTree(dice, node, child, depth + 1));
  if (dice.chance(parent ? 35 : 5))
    node.children.push({ key: "past", parent: node, type: "history", children: [] });
  return node;
}

class Writer {
  actorIds = [];

  constructor(dice, root) {
    this.dice = dice;
    this.root = root;
    this.nodes = subtree(root);
    this.nodes.forEach((node, i) => {
      if (node === root || dice.chance(25)) node.id = `id ${i}`;
    });
    // Each of these changes how the whole machine is read, so many machines go without.
    this.delayChance = dice.pick([0, 10, 30]);
    this.hasExits = dice.chance(75);
    this.hasWildcards = dice.chance(50);
    this.raisesLater = dice.chance(30);
    this.invokeChance = dice.pick([0, 15, 50]);
    this.raiseChance = dice.pick([0, 4, 10]);
  }

  oneOrList(items) {
    return items.length === 1 && this.dice.chance(60) ? items[0] : items;
  }

  named(names) {
    const type = this.dice.pick(names);
    return this.dice.pick([type, { type }, { type, params: {} }]);
  }

  byId(node) {
    const start = this.dice.pick(lineage(node).filter(({ id }) => id));
    return start === node ? `#${node.id}` : `#${start.id}.${pathBetween(start, node)}`;
  }

  reference(source, node) {
    const canNameChild = escape(source.key) === source.key; // XState puts it in front, unescaped
    if (canNameChild && node !== source && holds(source, node) && this.dice.chance(60))
      return `.${pathBetween(source, node)}`;
    const parent = source.parent;
    if (parent && node !== parent && holds(parent, node) && this.dice.chance(70))
      return pathBetween(parent, node);
    return this.byId(node);
  }

  inEachRegion(parallel) {
    const regions = parallel.children.filter((child) => !isHistory(child));
    return regions.map((region) => this.dice.pick(subtree(region).filter((n) => !isHistory(n))));
  }

  targets(source) {
    const { dice } = this;
    const near = subtree(source.parent ?? source).slice(1);
    const node = dice.pick(dice.pick([this.nodes, near, near, subtree(source)]));
    // Many of these are refused, and a refused machine tests little.
    const isRisky = node === this.root || (isHistory(node) && holds(node.parent, source));
    if (isRisky && this.hasExits && dice.chance(85)) return this.targets(source);
    const nodes = node.type === "parallel" && dice.chance(40) ? this.inEachRegion(node) : [node];
    return this.oneOrList(nodes.map((target) => this.reference(source, target)));
  }

  stateValue() {
    const node = this.dice.pick(this.nodes.slice(1).filter((n) => !isHistory(n)));
    const keys = lineage(node)
      .slice(1)
      .map(({ key }) => key);
    // XState takes the active key of a state value for a path, so it must need no escape.
    const isPlain = lineage(node.parent).every((n) =>
      n.children.every(({ key }) => escape(key) === key),
    );
    if (!isPlain || this.dice.chance(30)) return this.byId(node);
    return this.dice.pick([keys.join("."), keys.reduceRight((value, key) => ({ [key]: value }))]);
  }

  guard() {
    const { dice } = this;
    if (dice.chance(65)) return this.named(words.GUARDS);
    if (dice.chance(35)) return { type: "xstate.stateIn", stateValue: this.stateValue() };
    if (dice.chance(40)) return { type: "xstate.not", guard: this.guard() };
    const guards = dice.several(1, 3, () => this.guard());
    return { type: dice.pick(["xstate.and", "xstate.or"]), guards };
  }

  values(keys) {
    return Object.fromEntries(keys.map((key) => [key, this.dice.pick(words.CONTEXT[key])]));
  }

  action() {
    const { dice } = this;
    const event = { type: dice.pick(words.EVENTS) };
    const assignment = this.values(dice.distinct(1, 2, Object.keys(words.CONTEXT)));
    if (dice.chance(12)) return { type: "xstate.assign", assignment };
    if (dice.chance(5)) return { type: "xstate.log", expr: dice.pick(words.ACTIONS) };
    if (dice.chance(this.raiseChance)) return { type: "xstate.raise", event };
    if (!this.raisesLater || dice.chance(90)) return this.named(words.ACTIONS);
    const id = dice.pick(words.SEND_IDS);
    if (dice.chance(40)) return { type: "xstate.cancel", sendId: id };
    return { type: "xstate.raise", event, delay: dice.pick([100, 250, ...words.DELAYS]), id };
  }

  actions() {
    return this.oneOrList(this.dice.several(0, 2, () => this.action()));
  }

  transition(source, guardChance) {
    const { dice } = this;
    const guarded = dice.chance(guardChance);
    if (!guarded && dice.chance(20)) return [this.targets(source)].flat()[0];
    return {
      target: dice.chance(80) ? this.targets(source) : undefined,
      guard: guarded ? this.guard() : undefined,
      reenter: dice.pick([true, false, undefined, undefined]),
      actions: this.actions(),
    };
  }

  transitions(source, guardChance = 40) {
    return this.oneOrList(this.dice.several(1, 2, () => this.transition(source, guardChance)));
  }

  /** XState loses the target of a plain string in a list under `after`. */
  delayed(source) {
    const list = this.transitions(source);
    if (!Array.isArray(list)) return list;
    return list.map((target) => (typeof target === "string" ? { target } : target));
  }

  handlers(source, keys) {
    const forbidden = () => this.dice.pick([null, {}, []]);
    const handler = () => (this.dice.chance(8) ? forbidden() : this.transitions(source));
    return Object.fromEntries(keys.map((key) => [key, handler()]));
  }

  invoke(node) {
    const { dice } = this;
    const perhaps = (percent) => (dice.chance(percent) ? this.transitions(node) : undefined);
    const id = dice.chance(50) ? `it's no. ${this.actorIds.length}` : undefined;
    if (id) this.actorIds.push(id);
    const src = dice.pick(words.ACTORS);
    return { src, id, onDone: perhaps(70), onError: perhaps(50), onSnapshot: perhaps(20) };
  }

  history(node) {
    const { dice } = this;
    const places = subtree(node.parent).filter((n) => n !== node.parent && !isHistory(n));
    const target = dice.chance(50) ? pathBetween(node.parent, dice.pick(places)) : undefined;
    const history = dice.pick(["shallow", "deep", "deep", true, undefined]);
    return { id: node.id, type: "history", history, target };
  }

  state(node) {
    const { dice } = this;
    if (isHistory(node)) return this.history(node);
    const state = { id: node.id, entry: this.actions() };
    if (this.hasExits) state.exit = this.actions();
    if (node.type === "parallel" || node.type === "final" || dice.chance(10))
      state.type = node.type;
    const events = [...words.EVENTS, ...(this.hasWildcards ? words.WILDCARDS : [])];
    events.push(...this.actorIds.slice(-1).map((id) => `xstate.done.actor.${id}`));
    if (this.hasWildcards && this.invokeChance) events.push("xstate.error.actor.*");
    state.on = this.handlers(node, dice.distinct(0, node.parent ? 4 : 2, events));
    if (dice.chance(8)) state.always = this.transitions(node, 100);
    const delays = dice.distinct(1, 2, ["100", "200", "300", "150.5", ...words.DELAYS]);
    if (dice.chance(this.delayChance))
      state.after = Object.fromEntries(delays.map((delay) => [delay, this.delayed(node)]));
    if (dice.chance(this.invokeChance))
      state.invoke = this.oneOrList(dice.several(1, 2, () => this.invoke(node)));
    if (!node.children.length) return state;
    if (node.parent && dice.chance(60)) state.onDone = this.transitions(node);
    if (node.type === "compound")
      state.initial = dice.pick(node.children.filter((child) => !isHistory(child))).key;
    state.states = Object.fromEntries(node.children.map((child) => [child.key, this.state(child)]));
    return state;
  }
}

export function randomMachine(dice) {
  const writer = new Writer(dice, randomTree(dice, null, "", 0));
  const context = writer.values(Object.keys(words.CONTEXT));
  return JSON.parse(JSON.stringify({ ...writer.state(writer.root), context }));
}
