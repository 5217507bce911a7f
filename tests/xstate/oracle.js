/** Plays a script through the real XState. */
import * as xstate from "xstate";
import { DELAYS, GUARDS, ACTIONS, ACTORS } from "./vocabulary.js";

/** An event that nothing takes, after which XState tests `always` as each step of an agent does. */
const SETTLE = "(settle)";

/** The built-in that Stately's JSON stands for, or the value itself. */
function revive(_key, value) {
  switch (value?.type) {
    case "xstate.assign":
      return xstate.assign(value.assignment);
    case "xstate.raise":
      return xstate.raise(value.event, { delay: value.delay, id: value.id });
    case "xstate.cancel":
      return xstate.cancel(value.sendId);
    case "xstate.log":
      return xstate.log(value.expr);
    case "xstate.stateIn":
      return xstate.stateIn(value.stateValue);
    case "xstate.not":
      return xstate.not(value.guard);
    case "xstate.and":
      return xstate.and(value.guards);
    case "xstate.or":
      return xstate.or(value.guards);
    default:
      return value === null ? {} : value; // JSON has no undefined to forbid an event with
  }
}

/** Unlike XState's own simulated clock, it counts a timer from the deadline that started it. */
class Clock {
  now = 0;
  timers = [];

  setTimeout(run, delay) {
    const timer = { run, due: this.now + delay };
    this.timers.push(timer);
    return timer;
  }

  clearTimeout(timer) {
    this.timers = this.timers.filter((other) => other !== timer);
  }

  advance(milliseconds) {
    const end = this.now + milliseconds;
    for (;;) {
      const [timer] = this.timers.sort((a, b) => a.due - b.due);
      if (!timer || timer.due > end) break;
      this.now = this.timers.shift().due;
      timer.run();
    }
    this.now = end;
  }
}

/** A state's key if no other has it, or else its path. */
function nameStates(machine) {
  const below = (node) => Object.values(node.states).flatMap((child) => [child, ...below(child)]);
  const nodes = below(machine.root);
  const isUnique = ({ key }) => nodes.filter((other) => other.key === key).length === 1;
  return new Map(nodes.map((node) => [node, isUnique(node) ? node.key : node.path.join(".")]));
}

const table = (names, make) => Object.fromEntries(names.map((name) => [name, make(name)]));

export class Oracle {
  settings = {};
  calls = [];
  logs = [];
  news = [];
  clock = new Clock();

  /** Whether the run has met one of the differences that docs/xstate.md lists. */
  hasParted = false;

  constructor(text) {
    const config = { ...JSON.parse(text, revive), options: { maxIterations: 100 } };
    this.machine = xstate.createMachine(config, {
      guards: table(GUARDS, (name) => () => this.settings[name] ?? false),
      delays: table(DELAYS, (name) => () => this.settings[name]),
      actions: table(ACTIONS, (name) => () => this.calls.push(name)),
      actors: table(ACTORS, (src) => this.actorLogic(src)),
    });
    const select = this.machine.getTransitionData.bind(this.machine);
    this.machine.getTransitionData = (snapshot, event) =>
      event.type === SETTLE || event.snapshot ? [] : select(snapshot, event);
    this.names = nameStates(this.machine);
  }

  /** An actor that only says when it starts and stops. The script sends its answers. */
  actorLogic(src) {
    return xstate.fromCallback(({ self: { id } }) => {
      this.news.push({ id, src, change: "start" });
      return () => this.news.push({ id, src, change: "stop" });
    });
  }

  /** The events with which the machine's actors could answer. */
  answers() {
    const nodes = [this.machine.root, ...this.names.keys()];
    return nodes
      .flatMap((node) => node.invoke)
      .flatMap(({ id, onSnapshot }) => [
        `xstate.done.actor.${id}`,
        `xstate.error.actor.${id}`,
        ...(onSnapshot ? [`xstate.snapshot.${id}`] : []),
      ]);
  }

  /** An error that nothing takes would end the machine, where an agent drops it. */
  send(type) {
    const snapshot = this.actor.getSnapshot();
    if (snapshot.status !== "active") return;
    const isFatal =
      type.startsWith("xstate.error.") &&
      !this.machine.getTransitionData(snapshot, { type }).length;
    this.actor.send({ type: isFatal ? SETTLE : type });
  }

  start() {
    this.actor = xstate.createActor(this.machine, {
      clock: this.clock,
      logger: (text) => this.logs.push(text),
      inspect: (event) => event.type === "@xstate.microstep" && this.afterMicrostep(event),
    });
    this.actor.subscribe({ error: () => (this.hasParted = true) });
    this.watchSendIds();
    this.actor.start();
  }

  /** XState's cancel only finds the last of two waiting events that share an id. */
  watchSendIds() {
    const { scheduler } = this.actor.system;
    const schedule = scheduler.schedule;
    scheduler.schedule = (source, target, event, delay, id) => {
      const waiting = Object.values(this.actor.system.getSnapshot()._scheduledEvents);
      this.hasParted ||= waiting.some((other) => other.id === id);
      schedule(source, target, event, delay, id);
    };
  }

  afterMicrostep({ snapshot, _transitions: taken }) {
    // XState tries `always` in the order in which states were entered. Make that document order.
    snapshot._nodes.sort((a, b) => a.order - b.order);
    const eventless = taken.filter(({ eventType }) => eventType === "");
    const stayed = eventless.every(({ source }) => snapshot._nodes.includes(source));
    const changedNothing = this.previous ? snapshot === this.previous : stayed;
    const isInOrder = eventless.every(
      (t, i) => !i || eventless[i - 1].source.order < t.source.order,
    );
    this.hasParted ||= eventless.length > 0 && (changedNothing || !isInOrder);
    // With a history as one region's target, XState can enter a state whose parent another leaves.
    this.hasParted ||= snapshot._nodes.some(
      ({ parent }) => parent && !snapshot._nodes.includes(parent),
    );
    this.previous = snapshot;
  }

  /** What an agent must show after the same step, or null once the two may differ. */
  play({ settings, events, milliseconds }) {
    Object.assign(this.settings, settings);
    if (!this.actor) this.start();
    for (const type of [SETTLE, ...events]) this.send(type);
    this.clock.advance(milliseconds);
    const { _nodes, context, status } = this.actor.getSnapshot();
    if (this.hasParted) return null;
    const done = status === "done";
    const atomic = _nodes.filter(({ type }) => type === "atomic" || type === "final");
    const names = atomic.map((node) => this.names.get(node));
    const states = done && this.machine.root.type === "parallel" ? ["done"] : names.sort();
    const [calls, logs, news] = [this.calls, this.logs, this.news].map((list) => list.splice(0));
    return { states, context, done, calls, logs, news };
  }
}
