import { indices } from '../arrays';
import type { FeatureTable } from '../features/table';
import { padded } from '../kernels/records';
import type { Scores } from '../lattice/scores';

/** Where node scores start, after the L x L transitions. */
export const layerSize = (labelCount: number): number => padded(labelCount ** 2) + 4;

/**
 * Lets the CRF's kernels work on node scores from anywhere. Each token has one feature, whose "weights" are
 * its scores, at `rowOf(token)`; its "gradient" is then the loss's gradient with respect to those scores.
 * The transitions, if there are any, are the first weights.
 */
export function layerTable(
  sequenceStarts: Int32Array,
  rowOf: (token: number, position: number) => number,
  hasTransitions: boolean,
): FeatureTable {
  const tokens = sequenceStarts[sequenceStarts.length - 1];
  const nodeFeatures = new Int32Array(tokens);
  const groupStarts = new Int32Array(sequenceStarts.length);
  for (let s = 0; s + 1 < sequenceStarts.length; s++) {
    for (let token = sequenceStarts[s]; token < sequenceStarts[s + 1]; token++)
      nodeFeatures[token] = rowOf(token, token - sequenceStarts[s]);
    groupStarts[s + 1] = groupStarts[s] + +(sequenceStarts[s + 1] - sequenceStarts[s] > 1);
  }
  const groups = groupStarts[groupStarts.length - 1];
  return {
    sequenceStarts,
    nodeStarts: indices(tokens + 1),
    nodeFeatures,
    edgeGroup: new Int32Array(tokens),
    groupStarts,
    edgeStarts: hasTransitions ? indices(groups + 1) : new Int32Array(groups + 1),
    edgeFeatures: new Int32Array(hasTransitions ? groups : 0),
  };
}

/** `rows` holds a token's scores every `stride` numbers. */
export function layerScores(
  rows: Float32Array,
  stride: number,
  labelCount: number,
  weights: Float32Array,
  scale: number,
): Scores {
  const length = rows.length / stride;
  const node = new Float64Array(length * labelCount);
  for (let i = 0; i < length; i++)
    for (let b = 0; b < labelCount; b++) node[i * labelCount + b] = scale * rows[i * stride + b];
  const edges = Float64Array.from(weights.subarray(0, labelCount ** 2), (weight) => scale * weight);
  return { length, labelCount, node, edges, edgeGroup: new Int32Array(length) };
}
