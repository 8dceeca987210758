// One training sequence's marginals, by the fast f32 recursion where it is safe and the exact one elsewhere.
import { edgeMarginals, edgesInto, forwardBackward } from './lattice';
import { at4, at8, FeatureTable, hasEdge, int, Marginals, matrixStride, padded } from './memory';
import { scaledMarginals } from './scaled';
import { scoreSequence } from './scores';

/** Fills the node and edge marginals, and returns the sequence's loss. */
export function findMarginals(m: Marginals, table: FeatureTable, sequence: i32, weights: usize): f64 {
  const loss = scaledMarginals(m, table, sequence, weights);
  return isNaN(loss) ? exactMarginals(m, table, sequence, weights, 0) : loss;
}

/** The same for scores of any size. `observed` comes off the gold path's marginals before they lose digits. */
export function exactMarginals(
  m: Marginals,
  table: FeatureTable,
  sequence: i32,
  weights: usize,
  observed: f64,
): f64 {
  const lattice = m.exact;
  const L = table.labelCount;
  const gold = at4(table.gold, int(table.sequenceStarts, sequence));
  const groups = int(table.groupStarts, sequence + 1) - int(table.groupStarts, sequence);
  scoreSequence(lattice, table, sequence, weights, 1);
  let loss = forwardBackward(lattice);
  memory.fill(m.edges, 0, (<usize>(groups * matrixStride(L))) << 2);
  memory.fill(m.node, 0, (<usize>(lattice.length * padded(L))) << 2);
  for (let i = 0; i < lattice.length; i++) {
    addDoubles(at4(m.node, i * padded(L)), at8(lattice.marginals, i * L), L, int(gold, i), observed);
    loss -= load<f64>(at8(lattice.node, i * L + int(gold, i)));
    if (!hasEdge(lattice.edgeGroup, i)) continue;
    const edges = edgesInto(lattice, i);
    const goldPair = int(gold, i - 1) * L + int(gold, i);
    edgeMarginals(lattice.pairs, at8(lattice.alpha, (i - 1) * L), edges, at8(lattice.suffix, i * L), L);
    addDoubles(
      at4(m.edges, int(lattice.edgeGroup, i) * matrixStride(L)),
      lattice.pairs,
      L * L,
      goldPair,
      observed,
    );
    loss -= load<f64>(at8(edges, goldPair));
  }
  return max(loss, 0);
}

function addDoubles(floats: usize, doubles: usize, count: i32, gold: i32, observed: f64): void {
  for (let k = 0; k < count; k++) {
    addTo(at4(floats, k), <f32>(load<f64>(at8(doubles, k)) - (k == gold ? observed : 0)));
  }
}

function addTo(float: usize, amount: f32): void {
  store<f32>(float, load<f32>(float) + amount);
}

/** Adds `amount` along the gold path, to one sequence's node rows and edge matrices. */
export function addGoldPath(
  node: usize,
  edges: usize,
  table: FeatureTable,
  sequence: i32,
  amount: f32,
): void {
  const L = table.labelCount;
  const first = int(table.sequenceStarts, sequence);
  for (let token = first; token < int(table.sequenceStarts, sequence + 1); token++) {
    const label = int(table.gold, token);
    addTo(at4(node, (token - first) * padded(L) + label), amount);
    if (!hasEdge(at4(table.edgeGroup, first), token - first)) continue;
    addTo(
      at4(edges, int(table.edgeGroup, token) * matrixStride(L) + int(table.gold, token - 1) * L + label),
      amount,
    );
  }
}
