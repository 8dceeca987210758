import fc from 'fast-check';

export const smallScore = fc.integer({ min: -3000, max: 3000 }).map((value) => value / 1000);
export const wildScore = fc.oneof(smallScore, smallScore, fc.constantFrom(0, 1, 1000, -1000, 750, -Infinity));

/** Lattices small enough to list, with label counts on both sides of every SIMD width. */
export function lattices(score) {
  const doubles = (count) =>
    fc.array(score, { minLength: count, maxLength: count }).map((values) => Float64Array.from(values));
  return fc
    .constantFrom([1, 3], [2, 1], [2, 6], [3, 5], [4, 4], [5, 3], [7, 3], [8, 2], [9, 3], [17, 2])
    .chain(([labelCount, length]) =>
      fc.record({
        length: fc.constant(length),
        labelCount: fc.constant(labelCount),
        node: doubles(length * labelCount),
        edges: doubles(2 * labelCount ** 2),
        edgeGroup: fc
          .array(fc.nat(1), { minLength: length, maxLength: length })
          .map((groups) => Int32Array.from(groups)),
      }),
    );
}
