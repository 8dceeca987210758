// Stochastic dual coordinate ascent. Every sequence keeps a set of marginals, and the weights are always
// (observed counts - kept counts) / stiffness. A step moves one sequence's kept marginals part of the way to
// the model's own. web/engine/training/dual-ascent.ts has the rest of the method.
import { awaitRound, CACHE_LINE, Exchange, postRound, slotOf } from './exchange';
import { addGoldPath, findMarginals } from './marginals';
import { at4, DualRows, FeatureTable, int, Marginals } from './memory';
import { squaredMove } from './repeats';
import { scatterRows } from './rows';
import { total } from './simd';
import { addScaled, clear, scale, shrink } from './vectors';

/**
 * Sets the kept marginals of the sequences from `first` up to `end` to `share` of what they were and the rest
 * the gold paths. With a share of 0, all weights are zero.
 */
export function startDuals(
  table: FeatureTable,
  nodes: DualRows,
  edges: DualRows,
  first: i32,
  end: i32,
  share: f32,
): void {
  for (let sequence = first; sequence < end; sequence++) {
    scaleKept(keptRows(nodes, sequence), nodes, sequence, share);
    scaleKept(keptRows(edges, sequence), edges, sequence, share);
    addGoldPath(keptRows(nodes, sequence), keptRows(edges, sequence), table, sequence, 1 - share);
  }
}

/** Adds factor x (kept - observed counts) of the sequences from `first` up to `end` to `target`. */
export function addDualCounts(
  table: FeatureTable,
  nodes: DualRows,
  edges: DualRows,
  first: i32,
  end: i32,
  target: usize,
  factor: f32,
): void {
  for (let sequence = first; sequence < end; sequence++) {
    scaleKept(nodes.change, nodes, sequence, 1);
    scaleKept(edges.change, edges, sequence, 1);
    addGoldPath(nodes.change, edges.change, table, sequence, -1);
    scatterChange(nodes, sequence, factor, target);
    scatterChange(edges, sequence, factor, target);
  }
}

/**
 * One step for each sequence in the i32 list. With an L1 penalty the steps go into `unshrunk`, and the
 * weights are those values moved `threshold` toward zero; without one, `unshrunk` is the weights.
 *
 * In each round every thread takes one sequence, after adding the others' steps of the round before
 * to its own weights. Nothing depends on which is quicker, so a run repeats exactly.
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
  exchange: Exchange,
): void {
  const threads = exchange.threads;
  for (let round = 0; (round - 1) * threads < count; round++) {
    for (let other = 0; other < threads && round > 0; other++) {
      const place = (round - 1) * threads + other;
      if (other == exchange.thread || place >= count) continue;
      awaitRound(exchange, other, round - 1);
      const sequence = int(sequences, place);
      const slot = slotOf(exchange, other, round - 1);
      const factor = load<f32>(slot);
      if (factor == 0) continue;
      memory.copy(nodes.change, slot + CACHE_LINE, rowBytes(nodes, sequence));
      memory.copy(edges.change, slot + CACHE_LINE + rowBytes(nodes, sequence), rowBytes(edges, sequence));
      addStep(nodes, edges, sequence, factor, weights, unshrunk, threshold);
    }

    const place = round * threads + exchange.thread;
    if (place >= count) continue;
    const sequence = int(sequences, place);
    let factor: f32 = 0;
    if (!isInFlight(sequences, place, exchange.thread)) {
      findMarginals(m, table, sequence, weights);
      factor = <f32>(-moveKept(nodes, edges, sequence, stiffness, boldness, divergences) / stiffness);
    }
    if (threads > 1) {
      const slot = slotOf(exchange, exchange.thread, round);
      store<f32>(slot, factor);
      memory.copy(slot + CACHE_LINE, nodes.change, rowBytes(nodes, sequence));
      memory.copy(slot + CACHE_LINE + rowBytes(nodes, sequence), edges.change, rowBytes(edges, sequence));
    }
    if (factor != 0) addStep(nodes, edges, sequence, factor, weights, unshrunk, threshold);
    if (threads > 1) postRound(exchange);
  }
}

// Whether an earlier thread has the same sequence in this round.
function isInFlight(sequences: usize, place: i32, thread: i32): bool {
  for (let before = place - thread; before < place; before++)
    if (int(sequences, before) == int(sequences, place)) return true;
  return false;
}

function addStep(
  nodes: DualRows,
  edges: DualRows,
  sequence: i32,
  factor: f32,
  weights: usize,
  unshrunk: usize,
  threshold: f32,
): void {
  scatterChange(nodes, sequence, factor, unshrunk);
  scatterChange(edges, sequence, factor, unshrunk);
  if (unshrunk == weights) return;
  shrinkFired(nodes, sequence, weights, unshrunk, threshold);
  shrinkFired(edges, sequence, weights, unshrunk, threshold);
}

// Returns the share of `change` that was taken.
function moveKept(
  nodes: DualRows,
  edges: DualRows,
  sequence: i32,
  stiffness: f64,
  boldness: f64,
  divergences: usize,
): f64 {
  const divergence = measureDivergence(nodes, edges, sequence);
  store<f32>(at4(divergences, sequence), <f32>divergence);
  if (!(divergence >= 1e-12)) return 0;
  // A Newton step on the dual along this line: the entropy bends by the divergence, the penalty by `move`.
  const move = (squaredMove(nodes, sequence) + squaredMove(edges, sequence)) / stiffness;
  const share = (boldness * divergence) / (divergence + 1.2 * move);
  addChange(nodes, sequence, <f32>share);
  addChange(edges, sequence, <f32>share);
  return share;
}

/** Fills `change`. Returns a chi-square estimate of twice the KL divergence between kept and current. */
export function measureDivergence(nodes: DualRows, edges: DualRows, sequence: i32): f64 {
  return max(chiSquare(nodes, sequence), chiSquare(edges, sequence));
}

function rowCount(rows: DualRows, sequence: i32): i32 {
  return int(rows.rowStarts, sequence + 1) - int(rows.rowStarts, sequence);
}

function rowBytes(rows: DualRows, sequence: i32): usize {
  return (<usize>(rowCount(rows, sequence) * rows.stride)) << 2;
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
  for (let k: usize = 0, end = rowBytes(rows, sequence); k < end; k += 16) {
    const now = v128.load(current + k);
    const before = v128.load(kept + k);
    // Adding and removing `tiny` rounds away what would square to a subnormal.
    const change = f32x4.sub(f32x4.add(f32x4.sub(now, before), tiny), tiny);
    v128.store(changes + k, change);
    sum = f32x4.add(sum, f32x4.div(f32x4.mul(change, change), f32x4.add(f32x4.add(now, before), tiny)));
  }
  return 2 * total(sum);
}

function scaleKept(out: usize, rows: DualRows, sequence: i32, factor: f32): void {
  const count = rowCount(rows, sequence) * rows.stride;
  if (factor == 0) clear(out, count);
  else scale(out, factor, keptRows(rows, sequence), count);
}

function addChange(rows: DualRows, sequence: i32, share: f32): void {
  const kept = keptRows(rows, sequence);
  addScaled(kept, kept, share, rows.change, rowCount(rows, sequence) * rows.stride);
}

function scatterChange(rows: DualRows, sequence: i32, factor: f32, target: usize): void {
  const starts = at4(rows.featureStarts, int(rows.rowStarts, sequence));
  scatterRows(
    rows.change,
    rowCount(rows, sequence),
    rows.width,
    rows.stride,
    target,
    rows.features,
    starts,
    factor,
  );
}

function shrinkFired(rows: DualRows, sequence: i32, weights: usize, unshrunk: usize, threshold: f32): void {
  const width = rows.width;
  const end = int(rows.featureStarts, int(rows.rowStarts, sequence + 1));
  for (let k = int(rows.featureStarts, int(rows.rowStarts, sequence)); k < end; k++) {
    const feature = int(rows.features, k);
    inline.always(shrink(at4(weights, feature), at4(unshrunk, feature), threshold, width));
  }
}
