export type Random = () => number;

/** Uniform numbers in [0, 1): a counter put through an integer hash, so the same on every machine. */
export function seededRandom(seed: number): Random {
  let counter = seed | 0;
  return () => {
    counter = (counter + 0x9e3779b9) | 0;
    let bits = Math.imul(counter ^ (counter >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
  };
}

export function shuffle(values: Int32Array, random: Random): Int32Array {
  for (let i = values.length - 1; i > 0; i--) {
    const j = Math.floor(random() * (i + 1));
    const value = values[i];
    values[i] = values[j];
    values[j] = value;
  }
  return values;
}

/** An index, drawn with these probabilities. */
export function drawFrom(shares: Float64Array, random: Random): number {
  let left = random();
  const index = shares.findIndex((share) => (left -= share) < 0);
  // Rounding can leave the shares just short of 1.
  return index < 0 ? shares.findLastIndex((share) => share > 0) : index;
}
