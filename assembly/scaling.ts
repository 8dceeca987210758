// The update of iterative scaling.
import { at4 } from './memory';
import { expFloats } from './simd';

const NEWTON_STEPS = 12;

/**
 * For each weight, solves by Newton's method for the change d in
 *
 *     sum over groups of expected[group] exp(d totals[group]) + stiffness (w + d) = observed
 *
 * and writes w + d to `out`. `expected` is one vector a group, `stride` apart; `totals` ends with the largest.
 */
export function scaleWeights(
  out: usize,
  weights: usize,
  observed: usize,
  expected: usize,
  stride: i32,
  totals: usize,
  groups: i32,
  stiffness: f32,
  count: i32,
  scratch: usize,
): void {
  const stiffnesses = f32x4.splat(stiffness);
  // A longer step could overflow the exponential.
  const longest = f32x4.splat(2 / load<f32>(at4(totals, groups - 1)));
  for (let k = 0; k < count; k += 4) {
    const w = v128.load(at4(weights, k));
    let d = f32x4.splat(0);
    for (let step = 0; step < NEWTON_STEPS; step++) {
      for (let g = 0; g < groups; g++)
        v128.store(at4(scratch, 4 * g), f32x4.mul(d, v128.load32_splat(at4(totals, g))));
      expFloats(scratch, 4 * groups, 1e-18);
      let excess = f32x4.sub(f32x4.mul(stiffnesses, f32x4.add(w, d)), v128.load(at4(observed, k)));
      let slope = stiffnesses;
      for (let g = 0; g < groups; g++) {
        const term = f32x4.mul(v128.load(at4(expected, g * stride + k)), v128.load(at4(scratch, 4 * g)));
        excess = f32x4.add(excess, term);
        slope = f32x4.add(slope, f32x4.mul(term, v128.load32_splat(at4(totals, g))));
      }
      const change = f32x4.pmax(f32x4.pmin(f32x4.div(excess, slope), longest), f32x4.neg(longest));
      d = f32x4.sub(d, change);
      if (v128.all_true<i32>(f32x4.lt(f32x4.abs(change), f32x4.mul(longest, f32x4.splat(1e-3))))) break;
    }
    v128.store(at4(out, k), f32x4.add(w, d));
  }
}
