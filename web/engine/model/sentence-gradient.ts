// The gradient of one sentence's loss, log Z - score(gold), taken apart for display.
import { edgeMarginals, forwardBackward, type Posterior } from '../lattice/inference';
import { pathScore, rowAt, type Scores } from '../lattice/scores';
import type { SentenceModel } from './sentence';

export interface Counts {
  /** For each of the sentence's weights, how often its feature fires on average under the model. */
  expected: Float64Array;
  /** How often it fires on the gold path. */
  observed: Float64Array;
}

export function featureCounts(
  { table, weights }: SentenceModel,
  scores: Scores,
  posterior: Posterior,
  gold: Int32Array,
): Counts {
  const expected = new Float64Array(weights.length);
  const observed = new Float64Array(weights.length);
  const add = (features: Int32Array, marginals: Float64Array, goldIndex: number) => {
    for (const offset of features) {
      for (let k = 0; k < marginals.length; k++) expected[offset + k] += marginals[k];
      observed[offset + goldIndex]++;
    }
  };
  for (let i = 0; i < scores.length; i++) {
    add(
      table.nodeFeatures.subarray(table.nodeStarts[i], table.nodeStarts[i + 1]),
      rowAt(posterior.marginals, scores, i),
      gold[i],
    );
    if (i === 0) continue;
    const group = table.edgeGroup[i];
    const features = table.edgeFeatures.subarray(table.edgeStarts[group], table.edgeStarts[group + 1]);
    add(features, edgeMarginals(scores, posterior, i), gold[i - 1] * scores.labelCount + gold[i]);
  }
  return { expected, observed };
}

export function sentenceLoss(scores: Scores, gold: Int32Array, logZ = forwardBackward(scores).logZ): number {
  return Math.max(0, logZ - pathScore(scores, gold));
}

/** The slope along one weight from two evaluations of the loss, with no use of marginals. */
export function finiteDifference(
  weights: Float32Array,
  index: number,
  lossAt: (weights: Float32Array) => number,
): number {
  const nudge = Math.max(2 ** -10, Math.abs(weights[index]) * 2 ** -22);
  const [above, below] = [nudge, -nudge].map((change) => weights.with(index, weights[index] + change));
  return (lossAt(above) - lossAt(below)) / (above[index] - below[index]);
}

/** One step of gradient descent. */
export function descend(weights: Float32Array, { expected, observed }: Counts, rate: number): Float32Array {
  return weights.map((weight, k) => weight - rate * (expected[k] - observed[k]));
}
