import { at4, at8 } from './memory';

const TAIL_MASKS = memory.data<i32>([-1, -1, -1, -1, -1, 0, 0, 0, -1, -1, 0, 0, -1, -1, -1, 0], 16);

/** The lanes of the last vector that lie inside `count` elements. */
function tailMask(count: i32): v128 {
  return v128.load(TAIL_MASKS + ((<usize>(count & 3)) << 4));
}

/** Overwrites the lanes that the last vector has beyond `count` elements. */
export function fillTail(values: usize, count: i32, fill: f32): void {
  const last = at4(values, (count - 1) & ~3);
  v128.store(last, v128.bitselect(v128.load(last), f32x4.splat(fill), tailMask(count)));
}

function swapPairs(v: v128): v128 {
  return f32x4.shuffle(v, v, 2, 3, 0, 1);
}

function swapNeighbours(v: v128): v128 {
  return f32x4.shuffle(v, v, 1, 0, 3, 2);
}

/** The sum of the lanes, in every lane. */
export function sumLanes(v: v128): v128 {
  const half = f32x4.add(v, swapPairs(v));
  return f32x4.add(half, swapNeighbours(half));
}

export function total(v: v128): f64 {
  return f32x4.extract_lane(sumLanes(v), 0);
}

/** The largest lane, in every lane. */
export function maxLanes(v: v128): v128 {
  const half = f32x4.pmax(v, swapPairs(v));
  return f32x4.pmax(half, swapNeighbours(half));
}

/**
 * exp of values below 88, in place and no lower than `floor`: x log2(e) = k + f, then 2^k times a minimax
 * polynomial for 2^f. The relative error is under 3e-7 + 6e-8 |x|, and exp(0) is exactly 1.
 */
export function expFloats(values: usize, count: i32, floor: f32): void {
  const lowest = f32x4.splat(Mathf.log(floor));
  const log2e = constant(0);
  const rounder = constant(1);
  const c0 = constant(2);
  const c1 = constant(3);
  const c2 = constant(4);
  const c3 = constant(5);
  const c4 = constant(6);
  const c5 = constant(7);
  for (let p = values, end = at4(values, count); p < end; p += 16) {
    const t = f32x4.mul(f32x4.pmax(v128.load(p), lowest), log2e);
    const rounded = f32x4.add(t, rounder);
    const f = f32x4.sub(t, f32x4.sub(rounded, rounder));
    const square = f32x4.mul(f, f);
    const high = f32x4.add(f32x4.mul(line(c4, c5, f), square), line(c2, c3, f));
    const power = f32x4.add(f32x4.mul(high, square), line(c0, c1, f));
    v128.store(p, i32x4.add(power, i32x4.shl(rounded, 23)));
  }
}

function line(offset: v128, slope: v128, x: v128): v128 {
  return f32x4.add(offset, f32x4.mul(slope, x));
}

// log2(e), the addend that rounds to an integer, then the polynomial from its lowest power up.
const EXP_CONSTANTS = memory.data<f32>([
  1.44269504, 12582912, 1, 0.693146978, 0.240222421, 0.0555073374, 0.00967151265, 0.00132647272,
]);

// A load is cheaper than the several instructions that engines spend to build a vector constant.
function constant(index: i32): v128 {
  return v128.load32_splat(at4(EXP_CONSTANTS, index));
}

/** exp of two values <= 0, by x = k ln 2 + r and Taylor's series in r, to two ulps. Under -708 it is 0. */
export function expDoubles(x: v128): v128 {
  const lowest = f64x2.splat(-708);
  const rounder = f64x2.splat(6755399441055744);
  const clamped = f64x2.pmax(x, lowest);
  const rounded = f64x2.add(f64x2.mul(clamped, f64x2.splat(Math.LOG2E)), rounder);
  const k = f64x2.sub(rounded, rounder);
  const coarse = f64x2.sub(clamped, f64x2.mul(k, f64x2.splat(0.6931471803691238)));
  const r = f64x2.sub(coarse, f64x2.mul(k, f64x2.splat(1.9082149292705877e-10)));
  const square = f64x2.mul(r, r);
  let series = twoTerms(0, r);
  series = f64x2.add(f64x2.mul(series, square), twoTerms(1, r));
  series = f64x2.add(f64x2.mul(series, square), twoTerms(2, r));
  series = f64x2.add(f64x2.mul(series, square), twoTerms(3, r));
  series = f64x2.add(f64x2.mul(series, square), twoTerms(4, r));
  series = f64x2.add(f64x2.mul(series, square), twoTerms(5, r));
  series = f64x2.add(f64x2.mul(series, square), twoTerms(6, r));
  return v128.and(i64x2.add(series, i64x2.shl(rounded, 52)), f64x2.gt(x, lowest));
}

const INVERSE_FACTORIALS = memory.data<f64>([
  1.0 / 6227020800,
  1.0 / 479001600,
  1.0 / 39916800,
  1.0 / 3628800,
  1.0 / 362880,
  1.0 / 40320,
  1.0 / 5040,
  1.0 / 720,
  1.0 / 120,
  1.0 / 24,
  1.0 / 6,
  0.5,
  1,
  1,
]);

function twoTerms(pair: i32, r: v128): v128 {
  const terms = at8(INVERSE_FACTORIALS, 2 * pair);
  return f64x2.add(f64x2.mul(v128.load64_splat(terms), r), v128.load64_splat(terms, 8));
}
