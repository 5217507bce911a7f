// How often each transition is taken, from the host's running totals.
import { on, view } from "./store.js";

/** A rate is the mean over about this many simulated seconds, or else this many polls. */
const span = 2;
const mostSamples = 16;

/** Oldest first. @type {import("./api.js").Overview[]} */
let samples = [];

on(["chart"], () => (samples = []));

on(["overview"], () => {
  const now = view.overview;
  const last = samples.at(-1);
  if (!now || now.time === last?.time) return;
  if (last && now.time < last.time) samples = []; // the world was rewound or loaded
  samples.push(now);
  while (samples.length > mostSamples || now.time - samples[1]?.time >= span) samples.shift();
});

/** Per simulated second, for transition 1, 2, ... */
export function trafficRates() {
  const [first, last] = [samples[0], samples.at(-1)];
  if (!last || first === last) return [];
  return last.traffic.map((total, i) => (total - first.traffic[i]) / (last.time - first.time));
}
