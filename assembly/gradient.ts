// The gradient of the data loss: for every feature, its expected count minus its observed count.
import { measureDivergence } from './dual';
import { addGoldPath, exactMarginals, findMarginals } from './marginals';
import { at4, DualRows, FeatureTable, int, Marginals, matrixStride, padded } from './memory';
import { scatterRows } from './rows';

/**
 * Adds the gradient of the sequences from `first` up to `end`, and returns their loss. Given `divergences`,
 * it also notes how far each sequence is from the dual method's state.
 */
export function addGradient(
  m: Marginals,
  table: FeatureTable,
  first: i32,
  end: i32,
  weights: usize,
  gradient: usize,
  exact: bool,
  nodes: DualRows,
  edges: DualRows,
  divergences: usize,
): f64 {
  let loss: f64 = 0;
  for (let sequence = first; sequence < end; sequence++) {
    if (exact) loss += exactMarginals(m, table, sequence, weights, 1);
    else {
      loss += findMarginals(m, table, sequence, weights);
      if (divergences) store<f32>(at4(divergences, sequence), <f32>measureDivergence(nodes, edges, sequence));
      addGoldPath(m.node, m.edges, table, sequence, -1);
    }
    scatterSequence(m, table, sequence, gradient, 1);
  }
  return loss;
}

/** Adds factor x (expected - observed x gold counts) of one sequence to `target`, if any. Returns its loss. */
export function addCounts(
  m: Marginals,
  table: FeatureTable,
  sequence: i32,
  weights: usize,
  target: usize,
  factor: f32,
  observed: f32,
): f64 {
  const loss = findMarginals(m, table, sequence, weights);
  addGoldPath(m.node, m.edges, table, sequence, -observed);
  if (target) scatterSequence(m, table, sequence, target, factor);
  return loss;
}

function scatterSequence(m: Marginals, table: FeatureTable, sequence: i32, target: usize, factor: f32): void {
  const L = table.labelCount;
  const token = int(table.sequenceStarts, sequence);
  const group = int(table.groupStarts, sequence);
  const length = int(table.sequenceStarts, sequence + 1) - token;
  const groups = int(table.groupStarts, sequence + 1) - group;
  scatterRows(m.node, length, L, padded(L), target, table.nodeFeatures, at4(table.nodeStarts, token), factor);
  scatterRows(
    m.edges,
    groups,
    L * L,
    matrixStride(L),
    target,
    table.edgeFeatures,
    at4(table.edgeStarts, group),
    factor,
  );
}
