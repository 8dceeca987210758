// The layers of the BiLSTM, forward and backward, and Adam. Rows are f32, a multiple of four wide.
// A layer's input row ends in 1, 0, 0, 0, so its biases are one more row of its weights.
import { at4 } from './memory';
import { combineRows } from './rows';
import { expFloats } from './simd';
import { addScaled } from './vectors';

/** One direction of an LSTM over one sequence. Field order matches web/engine/network/layers.ts. */
@unmanaged
export class Lstm {
  inputs: i32; // I
  hidden: i32; // H
  rows: usize; // f32[n + 1][I + H + 4]: the input, the previous output, and the bias's 1
  gates: usize; // f32[n][4H]: input, forget, output and candidate; after the backward pass, their gradients
  cells: usize; // f32[n + 1][H], starting with zeros
  squashed: usize; // f32[n][H], tanh of the cell
  rowGradients: usize; // f32[n + 1][I + H + 4]
  cellGradient: usize; // f32[H]
}

/** out[t] = rows[t] x matrix, for n rows. */
export function project(out: usize, rows: usize, matrix: usize, inWidth: i32, outWidth: i32, n: i32): void {
  for (let t = 0; t < n; t++)
    combineRows(at4(out, t * outWidth), outWidth, matrix, outWidth, at4(rows, t * inWidth), 1, inWidth);
}

/** A matrix's gradient: adds the sum over t of the outer products of rows[t] and deltas[t]. */
export function addOuterProducts(
  gradient: usize,
  rows: usize,
  deltas: usize,
  inWidth: i32,
  outWidth: i32,
  n: i32,
  scratch: usize,
): void {
  for (let k = 0; k < inWidth; k++) {
    combineRows(scratch, outWidth, deltas, outWidth, at4(rows, k), inWidth, n);
    addScaled(at4(gradient, k * outWidth), at4(gradient, k * outWidth), 1, scratch, outWidth);
  }
}

export function transposeMatrix(out: usize, matrix: usize, height: i32, width: i32): void {
  for (let column = 0; column < width; column++) {
    for (let row = 0; row < height; row++)
      store<f32>(at4(out, column * height + row), load<f32>(at4(matrix, row * width + column)));
  }
}

// The logistic function, or with `isTanh`, tanh(x) = 2 logistic(2x) - 1. In place.
function squash(values: usize, count: i32, isTanh: bool): void {
  const slope = f32x4.splat(isTanh ? -2 : -1);
  const top = f32x4.splat(isTanh ? 2 : 1);
  const one = f32x4.splat(1);
  const end = at4(values, count);
  for (let p = values; p < end; p += 16)
    v128.store(p, f32x4.pmin(f32x4.mul(slope, v128.load(p)), f32x4.splat(20)));
  expFloats(values, count, 1e-9);
  for (let p = values; p < end; p += 16)
    v128.store(p, f32x4.sub(f32x4.div(top, f32x4.add(one, v128.load(p))), f32x4.sub(top, one)));
}

// c_t = forget c_{t-1} + input candidate;  h_t = output tanh(c_t), which goes into row t + 1.
export function lstmForward(lstm: Lstm, weights: usize, n: i32): void {
  const H = lstm.hidden;
  const width = lstm.inputs + H + 4;
  const gateBytes = (<usize>H) << 2;
  for (let t = 0; t < n; t++) {
    const gates = at4(lstm.gates, t * 4 * H);
    const before = at4(lstm.cells, t * H);
    const squashed = at4(lstm.squashed, t * H);
    const output = at4(lstm.rows, (t + 1) * width + lstm.inputs);
    project(gates, at4(lstm.rows, t * width), weights, width, 4 * H, 1);
    squash(gates, 3 * H, false);
    squash(gates + 3 * gateBytes, H, true);
    for (let k: usize = 0; k < gateBytes; k += 16) {
      const kept = f32x4.mul(v128.load(gates + gateBytes + k), v128.load(before + k));
      const cell = f32x4.add(kept, f32x4.mul(v128.load(gates + k), v128.load(gates + 3 * gateBytes + k)));
      v128.store(before + gateBytes + k, cell);
      v128.store(squashed + k, cell);
    }
    squash(squashed, H, true);
    for (let k: usize = 0; k < gateBytes; k += 16) {
      v128.store(output + k, f32x4.mul(v128.load(gates + 2 * gateBytes + k), v128.load(squashed + k)));
    }
  }
}

/**
 * Back-propagation through time. The gradient of output t is at `outputGradients + t * outputStride`. Leaves
 * the gates' gradients in `gates`, and the rows' in `rowGradients`.
 */
export function lstmBackward(
  lstm: Lstm,
  transposed: usize,
  n: i32,
  outputGradients: usize,
  outputStride: i32,
): void {
  const H = lstm.hidden;
  const width = lstm.inputs + H + 4;
  const gateBytes = (<usize>H) << 2;
  const one = f32x4.splat(1);
  memory.fill(lstm.cellGradient, 0, gateBytes);
  memory.fill(at4(lstm.rowGradients, n * width), 0, (<usize>width) << 2);
  for (let t = n - 1; t >= 0; t--) {
    const gates = at4(lstm.gates, t * 4 * H);
    const fromAbove = at4(outputGradients, t * outputStride);
    const fromLater = at4(lstm.rowGradients, (t + 1) * width + lstm.inputs);
    for (let k: usize = 0; k < gateBytes; k += 16) {
      const input = v128.load(gates + k);
      const forget = v128.load(gates + gateBytes + k);
      const output = v128.load(gates + 2 * gateBytes + k);
      const candidate = v128.load(gates + 3 * gateBytes + k);
      const squashed = v128.load(at4(lstm.squashed, t * H) + k);
      const dOutput = f32x4.add(v128.load(fromAbove + k), v128.load(fromLater + k));
      const throughTanh = f32x4.mul(
        f32x4.mul(dOutput, output),
        f32x4.sub(one, f32x4.mul(squashed, squashed)),
      );
      const dCell = f32x4.add(v128.load(lstm.cellGradient + k), throughTanh);
      v128.store(gates + k, throughLogistic(f32x4.mul(dCell, candidate), input));
      v128.store(
        gates + gateBytes + k,
        throughLogistic(f32x4.mul(dCell, v128.load(at4(lstm.cells, t * H) + k)), forget),
      );
      v128.store(gates + 2 * gateBytes + k, throughLogistic(f32x4.mul(dOutput, squashed), output));
      v128.store(
        gates + 3 * gateBytes + k,
        f32x4.mul(f32x4.mul(dCell, input), f32x4.sub(one, f32x4.mul(candidate, candidate))),
      );
      v128.store(lstm.cellGradient + k, f32x4.mul(dCell, forget));
    }
    project(at4(lstm.rowGradients, t * width), gates, transposed, 4 * H, width, 1);
  }
}

function throughLogistic(gradient: v128, value: v128): v128 {
  return f32x4.mul(gradient, f32x4.mul(value, f32x4.sub(f32x4.splat(1), value)));
}

/** One step of Adam (0.9, 0.999) on `count` weights, which also clears their gradient. */
export function adam(
  weights: usize,
  gradient: usize,
  mean: usize,
  square: usize,
  count: i32,
  rate: f32,
): void {
  const rates = f32x4.splat(rate);
  const tiny = f32x4.splat(1e-8);
  for (let k: usize = 0; k < (<usize>count) << 2; k += 16) {
    // Adding and removing `tiny` keeps the averages of an idle weight from going subnormal.
    const g = v128.load(gradient + k);
    const m = f32x4.sub(f32x4.add(blend(v128.load(mean + k), g, 0.1), tiny), tiny);
    const v = blend(v128.load(square + k), f32x4.add(f32x4.mul(g, g), tiny), 0.001);
    v128.store(weights + k, f32x4.sub(v128.load(weights + k), f32x4.div(f32x4.mul(rates, m), f32x4.sqrt(v))));
    v128.store(mean + k, m);
    v128.store(square + k, v);
    v128.store(gradient + k, f32x4.splat(0));
  }
}

function blend(average: v128, value: v128, share: f32): v128 {
  return f32x4.add(average, f32x4.mul(f32x4.splat(share), f32x4.sub(value, average)));
}
