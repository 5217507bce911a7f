// The plot of agents per state over simulated time. Its key gives the values under the pointer.
import { byId, find, make, makeSvg, setAttributes, setText, showEach, span } from "./dom.js";
import * as format from "./format.js";
import { chooseSeries, samples } from "./series.js";
import { on, selectNamed, view } from "./store.js";

/** @typedef {ReturnType<typeof chooseSeries>} Series */
/** @typedef {ReturnType<typeof fitScales>} Scales */

const margin = { left: 44, right: 16, top: 8, bottom: 20 };
const plot = find(SVGSVGElement, "plot");

/** @type {number | undefined} */
let pointerX;

/** The least of 1, 2, 5, 10, ... that is no less. @param {number} value */
function roundUp(value) {
  const power = 10 ** Math.floor(Math.log10(value));
  return power * ([1, 2, 5].find((factor) => factor * power >= value) ?? 10);
}

/** The multiples of `step` in a range. @param {number} low @param {number} high @param {number} step */
function multiples(low, high, step) {
  const first = Math.ceil(low / step);
  return Array.from({ length: Math.floor(high / step) - first + 1 }, (_, i) => (first + i) * step);
}

/** @param {Series} series */
function fitScales(series) {
  const width = plot.clientWidth - margin.left - margin.right;
  const height = plot.clientHeight - margin.top - margin.bottom;
  const start = samples[0].time;
  const duration = samples[samples.length - 1].time - start || 1;
  const counts = samples.flatMap(({ agents }) => series.map(({ state }) => agents[state.id - 1]));
  const most = Math.max(1, ...counts);
  const step = roundUp(Math.max(most / 5, 1));
  const top = step * Math.ceil(most / step);
  return {
    x: (/** @type {number} */ time) => margin.left + (width * (time - start)) / duration,
    y: (/** @type {number} */ count) => margin.top + height * (1 - count / top),
    times: multiples(start, start + duration, roundUp(duration / 6)),
    counts: multiples(0, top, step),
  };
}

/** @param {string} text @param {Record<string, string | number>} attributes */
const label = (text, attributes) =>
  Object.assign(makeSvg("text", attributes), { textContent: text });

/** @param {Scales} scales */
function drawGrid({ x, y, times, counts }) {
  const [x1, x2] = [margin.left, plot.clientWidth - margin.right];
  find(SVGGElement, "plot-grid").replaceChildren(
    ...counts.flatMap((count) => [
      makeSvg("line", { x1, x2, y1: y(count), y2: y(count) }),
      label(format.compact(count), { x: x1 - 6, y: y(count) + 3, "text-anchor": "end" }),
    ]),
    ...times.map((time) =>
      label(`${Number(time.toFixed(6))} s`, { x: x(time), y: y(0) + 14, "text-anchor": "middle" }),
    ),
  );
}

/** @param {Series} series @param {Scales} scales */
function drawLines(series, { x, y }) {
  find(SVGGElement, "plot-lines").replaceChildren(
    ...series.map(({ state, colour }) =>
      makeSvg("polyline", {
        points: samples
          .map(({ time, agents }) => `${x(time)},${y(agents[state.id - 1])}`)
          .join(" "),
        stroke: colour,
        class: state === view.state ? "selected" : "",
      }),
    ),
  );
}

/** @param {Series} series @param {Scales} scales */
function drawKey(series, { x }) {
  const distance = (/** @type {{time: number}} */ { time }) =>
    pointerX === undefined ? -time : Math.abs(x(time) - pointerX);
  const { time, agents } = samples.reduce((a, b) => (distance(b) < distance(a) ? b : a));
  const cursor = pointerX === undefined ? -1 : x(time);
  setAttributes(find(SVGLineElement, "plot-cursor"), { x1: cursor, x2: cursor });
  setText(byId("plot-time"), `at ${format.seconds(time)}`);
  showEach(byId("plot-key"), series, {
    key: ({ state }) => state.name,
    create: ({ state: { name } }) =>
      make(
        "button",
        { title: name, onclick: () => selectNamed(name) },
        span("name", name),
        span("count"),
      ),
    update: (button, { state, colour }) => {
      button.style.setProperty("--line", colour);
      button.ariaPressed = `${state === view.state}`;
      setText(button.children[1], format.count(agents[state.id - 1]));
    },
  });
}

function draw() {
  if (!samples.length) return;
  const series = chooseSeries();
  const scales = fitScales(series);
  drawGrid(scales);
  drawLines(series, scales);
  drawKey(series, scales);
}

/** @param {PointerEvent} event */
function followPointer(event) {
  const { left } = plot.getBoundingClientRect();
  pointerX = event.type === "pointermove" ? event.clientX - left : undefined;
  draw();
}

plot.onpointermove = plot.onpointerleave = followPointer;
new ResizeObserver(draw).observe(byId("over-time"));
on(["overview", "state"], draw);
