// Panning and zooming the picture, by pointer and keyboard.
import { byId, shortcut } from "./dom.js";

const frame = byId("picture");
const padding = 10;
const zoomStep = 1.4;
const largestFit = 1.5;
const smallestLegible = 0.2;
const largestScale = 6;
const dragThreshold = 4;

/** @type {SVGSVGElement | undefined} */
let picture;
/** In the picture's own units. */
let size = { width: 1, height: 1 };
/** The point of the picture at the frame's top left corner, and the pixels to a unit. */
let camera = { x: 0, y: 0, scale: 1 };
/** Until the user moves it, the picture keeps fitting its frame. */
let fitted = true;

function fittingCamera() {
  const { clientWidth: width, clientHeight: height } = frame;
  const room = (/** @type {number} */ length) => Math.max(length - 2 * padding, 1);
  const scale = Math.min(room(width) / size.width, room(height) / size.height, largestFit);
  return { x: (size.width - width / scale) / 2, y: (size.height - height / scale) / 2, scale };
}

function apply() {
  if (fitted) camera = fittingCamera();
  const { x, y, scale } = camera;
  const box = [x, y, frame.clientWidth / scale, frame.clientHeight / scale];
  picture?.setAttribute("viewBox", box.join(" "));
  // The figures shrink less than the picture does, so they can be read from further away.
  frame.style.setProperty("--boost", Math.max(1, Math.min(0.85 / scale, 2.4)).toFixed(1));
}

/** Moves the picture by so many pixels. @param {number} dx @param {number} dy */
function pan(dx, dy) {
  camera.x -= dx / camera.scale;
  camera.y -= dy / camera.scale;
  fitted = false;
  apply();
}

/** About a point of the frame. @param {number} factor */
function zoom(factor, x = frame.clientWidth / 2, y = frame.clientHeight / 2) {
  pan(-x, -y);
  camera.scale = Math.max(fittingCamera().scale / 2, Math.min(camera.scale * factor, largestScale));
  pan(x, y);
}

export function fit() {
  fitted = true;
  apply();
}

/** Replaces the picture, and keeps the camera. @param {SVGSVGElement} [svg] */
export function showPicture(svg) {
  picture = svg;
  frame.replaceChildren(...(svg ? [svg] : []));
  if (svg) size = { width: svg.viewBox.baseVal.width, height: svg.viewBox.baseVal.height };
  apply();
}

/** Goes to a part of the picture, if it is out of sight or too small to read.
 * @param {Element} part */
export function reveal(part) {
  const [inner, outer] = [part.getBoundingClientRect(), frame.getBoundingClientRect()];
  const dx = (outer.left + outer.right - inner.left - inner.right) / 2;
  const dy = (outer.top + outer.bottom - inner.top - inner.bottom) / 2;
  const tiny = camera.scale < smallestLegible;
  if (tiny || 2 * Math.abs(dx) > outer.width || 2 * Math.abs(dy) > outer.height) pan(dx, dy);
  if (tiny)
    zoom(Math.min(1 / camera.scale, outer.width / inner.width, outer.height / inner.height));
}

// Capturing the pointer only once it has moved leaves a plain click to the state under it.
frame.addEventListener("pointerdown", (down) => {
  let last = down;
  frame.onpointermove = (move) => {
    if (!move.buttons) return void (frame.onpointermove = null);
    const [dx, dy] = [move.clientX - last.clientX, move.clientY - last.clientY];
    if (last === down && Math.hypot(dx, dy) < dragThreshold) return;
    frame.setPointerCapture(move.pointerId);
    pan(dx, dy);
    last = move;
  };
});

frame.addEventListener("wheel", (event) => {
  event.preventDefault();
  const { left, top } = frame.getBoundingClientRect();
  zoom(zoomStep ** (-event.deltaY / 150), event.clientX - left, event.clientY - top);
});

/** @type {Record<string, [number, number]>} */
const arrows = { ArrowLeft: [60, 0], ArrowRight: [-60, 0], ArrowUp: [0, 60], ArrowDown: [0, -60] };
frame.addEventListener("keydown", (event) => {
  if (!arrows[event.key]) return;
  event.preventDefault();
  pan(...arrows[event.key]);
});

byId("zoom-in").onclick = () => zoom(zoomStep);
byId("zoom-out").onclick = () => zoom(1 / zoomStep);
byId("fit").onclick = fit;
shortcut("+", byId("zoom-in"));
shortcut("=", byId("zoom-in"));
shortcut("-", byId("zoom-out"));
shortcut("f", byId("fit"));
new ResizeObserver(apply).observe(frame);
