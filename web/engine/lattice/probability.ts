// Probabilities of paths and spans as products of P(label | previous label). Unlike exp(score - log Z),
// that subtracts no large numbers.
import { argmax } from '../arrays';
import type { Random } from '../random';
import { logSumExp } from './brute-force';
import type { Posterior } from './inference';
import { edgeScore, type Path, rowAt, type Scores } from './scores';

/** exp of each log, as a share of the total. No mass at all gives zeros. */
export function softmax(logs: Float64Array): Float64Array {
  const largest = logs[argmax(logs)];
  if (largest === -Infinity) return new Float64Array(logs.length);
  const shares = logs.map((log) => Math.exp(log - largest));
  const total = shares.reduce((sum, share) => sum + share, 0);
  return shares.map((share) => share / total);
}

function nextLabels(scores: Scores, posterior: Posterior, position: number, previous: number): Float64Array {
  if (position === 0) return rowAt(posterior.marginals, scores, 0);
  return softmax(
    rowAt(posterior.suffix, scores, position).map(
      (rest, b) => edgeScore(scores, position, previous, b) + rest,
    ),
  );
}

/** The probability that the positions from `start` on have these labels, whatever the others have. */
export function spanProbability(scores: Scores, posterior: Posterior, start: number, labels: Path): number {
  let probability = posterior.marginals[start * scores.labelCount + labels[0]];
  for (let k = 1; k < labels.length && probability > 0; k++) {
    probability *= nextLabels(scores, posterior, start + k, labels[k - 1])[labels[k]];
  }
  return probability;
}

export function pathProbability(scores: Scores, posterior: Posterior, path: Path): number {
  return spanProbability(scores, posterior, 0, path);
}

/** One path, drawn with its probability under the model. */
export function samplePath(scores: Scores, posterior: Posterior, random: Random): Int32Array {
  const path = new Int32Array(scores.length);
  for (let i = 0; i < scores.length; i++) {
    const shares = nextLabels(scores, posterior, i, path[i - 1]);
    let left = random();
    const label = shares.findIndex((share) => (left -= share) < 0);
    path[i] = label < 0 ? argmax(shares) : label;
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
