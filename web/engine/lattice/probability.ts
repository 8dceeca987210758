// Probabilities of paths and spans as products of P(label | previous label). Unlike exp(score - log Z),
// that subtracts no large numbers.
import { argmax } from '../arrays';
import { drawFrom, type Random } from '../random';
import { logSumExp } from './brute-force';
import type { Posterior } from './inference';
import { edgeScore, type Path, rowAt, type Scores } from './scores';

/** exp of each log, as a share of the total. No mass at all gives zeros. */
export const softmax = (logs: Float64Array): Float64Array => logShares(logs).map(Math.exp);

/** The log probability of each label, given the one before. */
function nextLabels(scores: Scores, posterior: Posterior, position: number, previous: number): Float64Array {
  const logs = rowAt(posterior.suffix, scores, position).map(
    (rest, b) => edgeScore(scores, position, previous, b) + rest,
  );
  return logShares(logs);
}

function logShares(logs: Float64Array): Float64Array {
  const largest = logs[argmax(logs)];
  if (largest === -Infinity) return logs;
  const relative = logs.map((log) => log - largest);
  const total = logSumExp(relative);
  return relative.map((log) => log - total);
}

/** The log probability that the positions from `start` on have these labels, whatever the others have. */
export function logSpanProbability(
  scores: Scores,
  posterior: Posterior,
  start: number,
  labels: Path,
): number {
  const beta = rowAt(posterior.beta.relative, scores, start);
  let log = logShares(rowAt(posterior.alpha.relative, scores, start).map((alpha, b) => alpha + beta[b]))[
    labels[0]
  ];
  for (let k = 1; k < labels.length; k++)
    log += nextLabels(scores, posterior, start + k, labels[k - 1])[labels[k]];
  return log;
}

export const logPathProbability = (scores: Scores, posterior: Posterior, path: Path): number =>
  logSpanProbability(scores, posterior, 0, path);

/** One path, drawn with its probability under the model. */
export function samplePath(scores: Scores, posterior: Posterior, random: Random): Int32Array {
  const path = new Int32Array(scores.length);
  for (let i = 0; i < scores.length; i++) {
    path[i] = drawFrom(nextLabels(scores, posterior, i, path[i - 1]).map(Math.exp), random);
  }
  return path;
}

/** The likeliest label at each position, which need not make the likeliest path. */
export function bestLabels(scores: Scores, posterior: Posterior): Int32Array {
  return Int32Array.from({ length: scores.length }, (_, i) => argmax(rowAt(posterior.marginals, scores, i)));
}

/** The three factors of the marginals at a position, each as shares of its own total. */
export function splitMarginals(scores: Scores, { alpha, beta }: Posterior, position: number) {
  const own = rowAt(scores.node, scores, position);
  const arriving = (label: number) =>
    logSumExp(
      rowAt(alpha.relative, scores, position - 1).map(
        (before, a) => before + edgeScore(scores, position, a, label),
      ),
    );
  return {
    left: softmax(own.map((_, label) => (position === 0 ? 0 : arriving(label)))),
    own: softmax(own),
    right: softmax(rowAt(beta.relative, scores, position)),
  };
}
