// The colours of the heat map. They stay light enough for black text.

const stops = [
  [255, 247, 220],
  [253, 219, 139],
  [249, 172, 92],
  [240, 118, 74],
];

/** By the square root, so that small shares can be told apart. @param {number} share From 0 to 1. */
export function heatColour(share) {
  const position = Math.sqrt(Math.min(share, 1)) * (stops.length - 1);
  const below = Math.min(Math.floor(position), stops.length - 2);
  const mixed = stops[below].map(
    (low, i) => low + (stops[below + 1][i] - low) * (position - below),
  );
  return `rgb(${mixed.map(Math.round).join(" ")})`;
}

const samples = Array.from({ length: 21 }, (_, i) => heatColour(i / 20));
export const heatGradient = `linear-gradient(to right, ${samples.join()})`;
