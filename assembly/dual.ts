// Stochastic dual coordinate ascent. Every sequence keeps a set of marginals, and the weights are always
// (observed counts - kept counts) / stiffness. A step moves one sequence's kept marginals part of the way to
// the model's own. web/engine/training/dual-ascent.ts has the rest of the method.
import { addGoldPath, findMarginals } from './marginals';
import { at4, DualRows, FeatureTable, int, Marginals } from './memory';
import { gatherRows, scatterRows } from './rows';
import { total } from './simd';
import { addScaled, dot, shrink } from './vectors';

/** Sets the kept marginals to the gold paths, which is where all weights are zero. */
export function startDuals(table: FeatureTable, nodes: DualRows, edges: DualRows, sequenceCount: i32): void {
  for (let sequence = 0; sequence < sequenceCount; sequence++) {
    addGoldPath(keptRows(nodes, sequence), keptRows(edges, sequence), table, sequence, 1);
  }
}

/**
 * One step for each sequence in the i32 list. With an L1 penalty the steps go into `unshrunk`, and the
 * weights are those values moved `threshold` toward zero; without one, `unshrunk` is the weights.
 */
export function dualSteps(
  m: Marginals,
  table: FeatureTable,
  nodes: DualRows,
  edges: DualRows,
  sequences: usize,
  count: i32,
  weights: usize,
  unshrunk: usize,
  threshold: f32,
  stiffness: f64,
  boldness: f64,
  divergences: usize,
): void {
  for (let k = 0; k < count; k++) {
    const sequence = int(sequences, k);
    findMarginals(m, table, sequence, weights);
    const divergence = measureDivergence(nodes, edges, sequence);
    store<f32>(at4(divergences, sequence), <f32>divergence);
    if (divergence < 1e-12) continue;

    // A Newton step on the dual along this line: the entropy bends by the divergence, the penalty by `move`.
    const move = (squaredMove(nodes, sequence) + squaredMove(edges, sequence)) / stiffness;
    const share = (boldness * divergence) / (divergence + 1.2 * move);
    takeStep(nodes, sequence, <f32>share, <f32>(-share / stiffness), unshrunk);
    takeStep(edges, sequence, <f32>share, <f32>(-share / stiffness), unshrunk);
    if (unshrunk == weights) continue;
    shrinkFired(nodes, sequence, weights, unshrunk, threshold);
    shrinkFired(edges, sequence, weights, unshrunk, threshold);
  }
}

/** Fills `change`. Returns a chi-square estimate of twice the KL divergence between kept and current. */
export function measureDivergence(nodes: DualRows, edges: DualRows, sequence: i32): f64 {
  return max(chiSquare(nodes, sequence), chiSquare(edges, sequence));
}

function rowCount(rows: DualRows, sequence: i32): i32 {
  return int(rows.rowStarts, sequence + 1) - int(rows.rowStarts, sequence);
}

function keptRows(rows: DualRows, sequence: i32): usize {
  return at4(rows.kept, int(rows.rowStarts, sequence) * rows.stride);
}

function chiSquare(rows: DualRows, sequence: i32): f64 {
  const kept = keptRows(rows, sequence);
  const current = rows.current;
  const changes = rows.change;
  const tiny = f32x4.splat(2e-6);
  let sum = f32x4.splat(0);
  for (let k: usize = 0, end = (<usize>(rowCount(rows, sequence) * rows.stride)) << 2; k < end; k += 16) {
    const now = v128.load(current + k);
    const before = v128.load(kept + k);
    // Adding and removing `tiny` rounds away what would square to a subnormal.
    const change = f32x4.sub(f32x4.add(f32x4.sub(now, before), tiny), tiny);
    v128.store(changes + k, change);
    sum = f32x4.add(sum, f32x4.div(f32x4.mul(change, change), f32x4.add(f32x4.add(now, before), tiny)));
  }
  return 2 * total(sum);
}

// The squared length of the change in feature counts.
function squaredMove(rows: DualRows, sequence: i32): f64 {
  const first = int(rows.rowStarts, sequence);
  let move: f64 = 0;
  for (let row = 0, count = rowCount(rows, sequence); row < count; row++) {
    const change = at4(rows.change, row * rows.stride);
    move += int(rows.soleCounts, first + row) * dot(change, change, rows.width);
  }
  for (
    let repeat = int(rows.repeatStarts, sequence);
    repeat < int(rows.repeatStarts, sequence + 1);
    repeat++
  ) {
    const start = int(rows.memberStarts, repeat);
    gatherRows(
      rows.sum,
      rows.width,
      rows.change,
      at4(rows.members, start),
      int(rows.memberStarts, repeat + 1) - start,
    );
    move += dot(rows.sum, rows.sum, rows.width);
  }
  return move;
}

function takeStep(rows: DualRows, sequence: i32, share: f32, factor: f32, target: usize): void {
  const count = rowCount(rows, sequence);
  const kept = keptRows(rows, sequence);
  const starts = at4(rows.featureStarts, int(rows.rowStarts, sequence));
  addScaled(kept, kept, share, rows.change, count * rows.stride);
  scatterRows(rows.change, count, rows.width, rows.stride, target, rows.features, starts, factor);
}

function shrinkFired(rows: DualRows, sequence: i32, weights: usize, unshrunk: usize, threshold: f32): void {
  const width = rows.width;
  const end = int(rows.featureStarts, int(rows.rowStarts, sequence + 1));
  for (let k = int(rows.featureStarts, int(rows.rowStarts, sequence)); k < end; k++) {
    const feature = int(rows.features, k);
    inline.always(shrink(at4(weights, feature), at4(unshrunk, feature), threshold, width));
  }
}
