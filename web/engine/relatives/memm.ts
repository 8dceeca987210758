// A MEMM has a CRF's features and weights, but normalises at each position, given the label before it.
import { indices, IntList } from '../arrays';
import type { FeatureTable } from '../features/table';
import { MemoryPlan } from '../kernels/workspace';
import { scratchFor } from '../lattice/inference';
import type { Scores } from '../lattice/scores';
import { logSumExp } from '../lattice/brute-force';

/**
 * With the gold labels before it known, each token is a CRF of length one, whose features include one row of
 * each B string's weights. So a MEMM trains with the CRF's own kernels. `trigrams` is where the weights for
 * `(previous * L + the one before that) * L + label` start, if there are any.
 */
export function tokenByToken(
  table: FeatureTable,
  gold: Int32Array,
  labelCount: number,
  trigrams?: number,
): FeatureTable {
  const { sequenceStarts, nodeStarts, nodeFeatures, groupStarts, edgeGroup, edgeStarts, edgeFeatures } =
    table;
  const starts = new Int32Array(gold.length + 1);
  const features = new IntList(nodeFeatures.length + 2 * gold.length);
  for (let s = 0; s + 1 < sequenceStarts.length; s++) {
    for (let token = sequenceStarts[s], i = 0; token < sequenceStarts[s + 1]; token++, i++) {
      for (let k = nodeStarts[token]; k < nodeStarts[token + 1]; k++) features.push(nodeFeatures[k]);
      const group = groupStarts[s] + edgeGroup[token];
      for (let k = edgeStarts[group]; i > 0 && k < edgeStarts[group + 1]; k++)
        features.push(edgeFeatures[k] + gold[token - 1] * labelCount);
      if (i > 1 && trigrams !== undefined)
        features.push(trigrams + (gold[token - 1] * labelCount + gold[token - 2]) * labelCount);
      starts[token + 1] = features.length;
    }
  }
  return {
    sequenceStarts: indices(gold.length + 1),
    nodeStarts: starts,
    nodeFeatures: features.toArray(),
    edgeGroup: new Int32Array(gold.length),
    groupStarts: new Int32Array(gold.length + 1),
    edgeStarts: Int32Array.of(0),
    edgeFeatures: new Int32Array(),
  };
}

/** log Z_i(previous), at `position * L + previous`. The first position has one normaliser, repeated. */
export function localNormalisers({ length, labelCount: L, node, edges, edgeGroup }: Scores): Float64Array {
  const plan = new MemoryPlan();
  const [nodes, matrices, out] = [plan.place(node), plan.place(edges), plan.reserve(node.length, 8)];
  const workspace = scratchFor(plan);
  for (let i = 1; i < length; i++)
    workspace.kernels.sumOverEdges(
      out + 8 * i * L,
      nodes + 8 * i * L,
      matrices + 8 * edgeGroup[i] * L * L,
      L,
      true,
    );
  return workspace
    .doubles(out, node.length)
    .slice()
    .fill(logSumExp(node.subarray(0, L)), 0, L);
}

/** Takes each normaliser off the edges that leave its label, so that every path's score is its log probability. */
export function normaliseLocally(scores: Scores): Scores {
  const { length, labelCount: L } = scores;
  const normalisers = localNormalisers(scores);
  const edges = new Float64Array((length - 1) * L * L);
  for (let i = 1, k = 0; i < length; i++) {
    for (let a = 0, from = scores.edgeGroup[i] * L * L; a < L; a++) {
      for (let b = 0; b < L; b++) edges[k++] = scores.edges[from++] - normalisers[i * L + a];
    }
  }
  const node = scores.node.map((score, cell) => (cell < L ? score - normalisers[0] : score));
  return { length, labelCount: L, node, edges, edgeGroup: indices(length).map((i) => Math.max(0, i - 1)) };
}
