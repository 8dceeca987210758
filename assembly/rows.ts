// Sums of f32 rows, the inner loop of training. A row is cut into blocks of up to seven vectors, and each
// block width is compiled apart, so that its sums and loads stay in x86's registers. Rows need no alignment;
// the last vector of a row may overhang it.
import { at4, int } from './memory';

const enum Operation {
  Gather,
  Combine,
  Scatter,
}

/** out = the sum of the rows that start at weights[k], for each k in the i32 list. */
export function gatherRows(out: usize, width: i32, weights: usize, list: usize, count: i32): void {
  inline.always(inBlocks(Operation.Gather, out, width, weights, 0, list, 4, count, 1));
}

/** Each row = the sum of the weights of the features that fire on it, listed as for `scatterRows`. */
export function gatherEach(
  rows: usize,
  count: i32,
  width: i32,
  stride: i32,
  weights: usize,
  features: usize,
  starts: usize,
): void {
  for (let row = 0; row < count; row++) {
    const fired = int(starts, row + 1) - int(starts, row);
    inline.always(
      gatherRows(at4(rows, row * stride), width, weights, at4(features, int(starts, row)), fired),
    );
  }
}

/**
 * Adds scale * each row to the weights of the features that fire on it: those listed from starts[row] up to
 * starts[row + 1]. The overhang of a row must be zero.
 */
export function scatterRows(
  rows: usize,
  count: i32,
  width: i32,
  stride: i32,
  weights: usize,
  features: usize,
  starts: usize,
  scale: f32,
): void {
  for (let row = 0; row < count; row++) {
    const list = at4(features, int(starts, row));
    const fired = int(starts, row + 1) - int(starts, row);
    inline.always(
      inBlocks(Operation.Scatter, at4(rows, row * stride), width, weights, 0, list, 4, fired, scale),
    );
  }
}

/** out = the sum over k < count of factors[k * factorStride] * rows[k * rowStride ...]. */
export function combineRows(
  out: usize,
  width: i32,
  rows: usize,
  rowStride: i32,
  factors: usize,
  factorStride: i32,
  count: i32,
): void {
  inline.always(
    inBlocks(Operation.Combine, out, width, rows, rowStride << 2, factors, factorStride << 2, count, 1),
  );
}

// prettier-ignore
function inBlocks(
  operation: Operation, row: usize, width: i32, rows: usize, rowStep: usize,
  list: usize, listStep: usize, count: i32, scale: f32,
): void {
  const end = list + listStep * <usize>count;
  for (let left = (width + 3) >> 2; left > 0;) {
    const vectors = left <= 7 ? left : min(7, (left + 1) >> 1);
    switch (vectors) {
      case 1: inline.always(block(operation, 1, row, rows, rowStep, list, listStep, end, scale)); break;
      case 2: inline.always(block(operation, 2, row, rows, rowStep, list, listStep, end, scale)); break;
      case 3: inline.always(block(operation, 3, row, rows, rowStep, list, listStep, end, scale)); break;
      case 4: inline.always(block(operation, 4, row, rows, rowStep, list, listStep, end, scale)); break;
      case 5: inline.always(block(operation, 5, row, rows, rowStep, list, listStep, end, scale)); break;
      case 6: inline.always(block(operation, 6, row, rows, rowStep, list, listStep, end, scale)); break;
      default: inline.always(block(operation, 7, row, rows, rowStep, list, listStep, end, scale));
    }
    left -= vectors;
    row += vectors << 4;
    rows += vectors << 4;
  }
}

// prettier-ignore
function block(
  operation: Operation, vectors: i32, row: usize, rows: usize, rowStep: usize,
  list: usize, listStep: usize, end: usize, scale: f32,
): void {
  let factor = f32x4.splat(scale);
  let v0 = f32x4.splat(0), v1 = v0, v2 = v0, v3 = v0, v4 = v0, v5 = v0, v6 = v0;
  if (operation == Operation.Scatter) {
    v0 = f32x4.mul(factor, v128.load(row));
    if (vectors > 1) v1 = f32x4.mul(factor, v128.load(row, 16));
    if (vectors > 2) v2 = f32x4.mul(factor, v128.load(row, 32));
    if (vectors > 3) v3 = f32x4.mul(factor, v128.load(row, 48));
    if (vectors > 4) v4 = f32x4.mul(factor, v128.load(row, 64));
    if (vectors > 5) v5 = f32x4.mul(factor, v128.load(row, 80));
    if (vectors > 6) v6 = f32x4.mul(factor, v128.load(row, 96));
    for (; list < end; list += listStep) {
      const p = at4(rows, load<i32>(list));
      v128.store(p, f32x4.add(v0, v128.load(p)));
      if (vectors > 1) v128.store(p, f32x4.add(v1, v128.load(p, 16)), 16);
      if (vectors > 2) v128.store(p, f32x4.add(v2, v128.load(p, 32)), 32);
      if (vectors > 3) v128.store(p, f32x4.add(v3, v128.load(p, 48)), 48);
      if (vectors > 4) v128.store(p, f32x4.add(v4, v128.load(p, 64)), 64);
      if (vectors > 5) v128.store(p, f32x4.add(v5, v128.load(p, 80)), 80);
      if (vectors > 6) v128.store(p, f32x4.add(v6, v128.load(p, 96)), 96);
    }
    return;
  }
  const combining = operation == Operation.Combine;
  for (; list < end; list += listStep, rows += rowStep) {
    const p = combining ? rows : at4(rows, load<i32>(list));
    if (combining) factor = v128.load32_splat(list);
    v0 = f32x4.add(v0, timesIf(combining, factor, v128.load(p)));
    if (vectors > 1) v1 = f32x4.add(v1, timesIf(combining, factor, v128.load(p, 16)));
    if (vectors > 2) v2 = f32x4.add(v2, timesIf(combining, factor, v128.load(p, 32)));
    if (vectors > 3) v3 = f32x4.add(v3, timesIf(combining, factor, v128.load(p, 48)));
    if (vectors > 4) v4 = f32x4.add(v4, timesIf(combining, factor, v128.load(p, 64)));
    if (vectors > 5) v5 = f32x4.add(v5, timesIf(combining, factor, v128.load(p, 80)));
    if (vectors > 6) v6 = f32x4.add(v6, timesIf(combining, factor, v128.load(p, 96)));
  }
  v128.store(row, v0);
  if (vectors > 1) v128.store(row, v1, 16);
  if (vectors > 2) v128.store(row, v2, 32);
  if (vectors > 3) v128.store(row, v3, 48);
  if (vectors > 4) v128.store(row, v4, 64);
  if (vectors > 5) v128.store(row, v5, 80);
  if (vectors > 6) v128.store(row, v6, 96);
}

function timesIf(wanted: bool, factor: v128, v: v128): v128 {
  return wanted ? f32x4.mul(factor, v) : v;
}
