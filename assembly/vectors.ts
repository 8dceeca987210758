// The optimisers' work on whole f32 vectors. `count` is rounded up to a multiple of four.
// Sums go into f64.
import { total } from './simd';

// f32 lanes sum this many bytes before the total moves into f64.
const RUN: usize = 512;

function bytes(count: i32): usize {
  return (<usize>count) << 2;
}

export function dot(x: usize, y: usize, count: i32): f64 {
  let result: f64 = 0;
  for (let k: usize = 0, end = bytes(count); k < end;) {
    let sum = f32x4.splat(0);
    for (const stop = min(k + RUN, end); k < stop; k += 16) {
      sum = f32x4.add(sum, f32x4.mul(v128.load(x + k), v128.load(y + k)));
    }
    result += total(sum);
  }
  return result;
}

export function sumOfMagnitudes(x: usize, count: i32): f64 {
  let result: f64 = 0;
  for (let k: usize = 0, end = bytes(count); k < end;) {
    let sum = f32x4.splat(0);
    for (const stop = min(k + RUN, end); k < stop; k += 16) sum = f32x4.add(sum, f32x4.abs(v128.load(x + k)));
    result += total(sum);
  }
  return result;
}

/** Fresh memory is zero already, but a page that is read before it is written is faulted in twice. */
export function clear(out: usize, count: i32): void {
  memory.fill(out, 0, bytes(count));
}

/** out = factor x */
export function scale(out: usize, factor: f32, x: usize, count: i32): void {
  const factors = f32x4.splat(factor);
  for (let k: usize = 0; k < bytes(count); k += 16) v128.store(out + k, f32x4.mul(factors, v128.load(x + k)));
}

/** out = x + factor y */
export function addScaled(out: usize, x: usize, factor: f32, y: usize, count: i32): void {
  const factors = f32x4.splat(factor);
  for (let k: usize = 0; k < bytes(count); k += 16) {
    v128.store(out + k, f32x4.add(v128.load(x + k), f32x4.mul(factors, v128.load(y + k))));
  }
}

/** out = (out + factor y) x scaling. Returns out . z, which saves reading it again. */
export function addScaledAndDot(out: usize, scaling: f32, factor: f32, y: usize, z: usize, count: i32): f64 {
  let result: f64 = 0;
  const scalings = f32x4.splat(scaling);
  const factors = f32x4.splat(factor);
  for (let k: usize = 0, end = bytes(count); k < end;) {
    let sum = f32x4.splat(0);
    for (const stop = min(k + RUN, end); k < stop; k += 16) {
      const value = f32x4.mul(scalings, f32x4.add(v128.load(out + k), f32x4.mul(factors, v128.load(y + k))));
      v128.store(out + k, value);
      sum = f32x4.add(sum, f32x4.mul(value, v128.load(z + k)));
    }
    result += total(sum);
  }
  return result;
}

/** Adds x to out, and leaves x all zeros. */
export function absorb(out: usize, x: usize, count: i32): void {
  for (let k: usize = 0; k < bytes(count); k += 16) {
    v128.store(out + k, f32x4.add(v128.load(out + k), v128.load(x + k)));
    v128.store(x + k, f32x4.splat(0));
  }
}

/** out = x y, element by element */
export function multiply(out: usize, x: usize, y: usize, count: i32): void {
  for (let k: usize = 0; k < bytes(count); k += 16)
    v128.store(out + k, f32x4.mul(v128.load(x + k), v128.load(y + k)));
}

function towardZero(values: v128, amount: v128): v128 {
  return f32x4.sub(values, f32x4.pmin(f32x4.pmax(values, f32x4.neg(amount)), amount));
}

/** out = x, moved by `amount` toward zero and no further. */
export function shrink(out: usize, x: usize, amount: f32, count: i32): void {
  const amounts = f32x4.splat(amount);
  for (let k: usize = 0; k < bytes(count); k += 16)
    v128.store(out + k, towardZero(v128.load(x + k), amounts));
}

/** The steepest slope of a smooth function plus l1 |w|: at w = 0 the penalty cancels up to l1 of it. */
export function pseudoGradient(out: usize, gradient: usize, weights: usize, l1: f32, count: i32): void {
  const penalty = f32x4.splat(l1);
  const zero = f32x4.splat(0);
  const signBit = f32x4.splat(-0);
  for (let k: usize = 0; k < bytes(count); k += 16) {
    const w = v128.load(weights + k);
    const g = v128.load(gradient + k);
    const offZero = f32x4.add(g, v128.or(penalty, v128.and(w, signBit)));
    v128.store(out + k, v128.bitselect(towardZero(g, penalty), offZero, f32x4.eq(w, zero)));
  }
}

/**
 * OWL-QN's step: out = from + step x direction, but 0 for a weight that would cross zero, or that would
 * leave zero uphill.
 */
export function stepWithinOrthant(
  out: usize,
  from: usize,
  step: f32,
  direction: usize,
  slope: usize,
  count: i32,
): void {
  const steps = f32x4.splat(step);
  const zero = f32x4.splat(0);
  for (let k: usize = 0; k < bytes(count); k += 16) {
    const w = v128.load(from + k);
    const side = v128.bitselect(f32x4.neg(v128.load(slope + k)), w, f32x4.eq(w, zero));
    const moved = f32x4.add(w, f32x4.mul(steps, v128.load(direction + k)));
    v128.store(out + k, v128.and(moved, f32x4.gt(f32x4.mul(moved, side), zero)));
  }
}
