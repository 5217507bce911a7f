/** Seeded random choices. */
export function createDice(seed) {
  let state = Math.imul(seed, 0x9e3779b1) | 1;
  function below(limit) {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return Math.floor(((state >>> 0) / 2 ** 32) * limit);
  }
  const pick = (items) => items[below(items.length)];
  const chance = (percent) => below(100) < percent;
  const several = (least, most, make) =>
    Array.from({ length: least + below(most - least + 1) }, make);
  const distinct = (least, most, items) => [...new Set(several(least, most, () => pick(items)))];
  return { below, pick, chance, several, distinct };
}
