import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { bestPaths } from '../../web/engine/lattice/best-paths';
import { edgeMarginals, forwardBackward, logAt, viterbi } from '../../web/engine/lattice/inference';
import { logPathProbability, logSpanProbability, samplePath } from '../../web/engine/lattice/probability';
import { pathScore } from '../../web/engine/lattice/scores';
import { seededRandom } from '../../web/engine/random';
import { lattices, smallScore, wildScore } from '../support/arbitraries';
import { enumerate, logSumExp } from '../support/reference';

const pathProbability = (...args) => Math.exp(logPathProbability(...args));
const spanProbability = (...args) => Math.exp(logSpanProbability(...args));

const uniform = (length, labelCount) => ({
  length,
  labelCount,
  node: new Float64Array(length * labelCount),
  edges: new Float64Array(labelCount ** 2),
  edgeGroup: new Int32Array(length),
});

describe.each([
  ['small scores', smallScore],
  ['huge and forbidden scores', wildScore],
])('against every path listed, with %s', (_, score) => {
  const check = (assertions) =>
    fc.assert(
      fc.property(
        lattices(score),
        (scores) => void assertions(scores, enumerate(scores), forwardBackward(scores)),
      ),
    );

  test('Z, and alpha x beta sums to it at every position', () =>
    check((scores, truth, { logZ, alpha, beta }) => {
      expect(logZ).toBeCloseTo(truth.logZ, 10);
      for (let i = 0; i < scores.length; i++) {
        const logs = Array.from(
          { length: scores.labelCount },
          (__, b) => logAt(alpha, i, b) + logAt(beta, i, b),
        );
        expect(logSumExp(logs)).toBeCloseTo(truth.logZ, 10);
      }
    }));

  test('node and edge marginals', () =>
    check((scores, truth, posterior) => {
      const L = scores.labelCount;
      const expected = (matches) => (truth.logZ === -Infinity ? 0 : truth.probabilityOf(matches));
      posterior.marginals.forEach((marginal, k) => {
        expect(marginal).toBeCloseTo(
          expected((path) => path[Math.floor(k / L)] === k % L),
          11,
        );
      });
      for (let i = 1; i < scores.length; i++) {
        edgeMarginals(scores, posterior, i).forEach((marginal, k) => {
          expect(marginal).toBeCloseTo(
            expected((path) => path[i - 1] * L + path[i] === k),
            11,
          );
        });
      }
    }));

  test('Viterbi and the n best paths, with their probabilities', () =>
    check((scores, truth, posterior) => {
      const ranked = truth.scored
        .filter((path) => path.score > -Infinity)
        .toSorted((a, b) => b.score - a.score);
      const best = viterbi(scores);
      expect(best.score).toBeCloseTo(ranked[0]?.score ?? -Infinity, 10);
      const paths = bestPaths(scores, best, 40);
      expect(new Set(paths.map(String)).size).toBe(Math.min(40, ranked.length));
      paths.forEach((path, rank) => {
        expect(pathScore(scores, path)).toBeCloseTo(ranked[rank].score, 10);
        expect(pathProbability(scores, posterior, path)).toBeCloseTo(
          Math.exp(ranked[rank].score - truth.logZ),
          11,
        );
      });
    }));

  test('the probability of a span', () =>
    check((scores, truth, posterior) => {
      fc.pre(scores.length >= 3 && truth.logZ > -Infinity);
      const labels = viterbi(scores).path.slice(1, 3);
      const expected = truth.probabilityOf((path) => path[1] === labels[0] && path[2] === labels[1]);
      expect(spanProbability(scores, posterior, 1, labels)).toBeCloseTo(expected, 11);
    }));
});

test('ties go to the first label, and listing tied paths stays quick', () => {
  const scores = uniform(300, 5);
  expect([...viterbi(scores).path]).toEqual(Array(300).fill(0));
  expect(new Set(bestPaths(scores, viterbi(scores), 100).map(String)).size).toBe(100);
});

test('a score of 1e30 at one position costs the others no digits', () => {
  const scores = uniform(3, 2);
  scores.node.set([Math.log(3), 0, 1e30, 0, 0, Math.log(4)]);
  const posterior = forwardBackward(scores);
  [0.75, 0.25, 1, 0, 0.2, 0.8].forEach((expected, k) =>
    expect(posterior.marginals[k]).toBeCloseTo(expected, 14),
  );
  expect(pathProbability(scores, posterior, viterbi(scores).path)).toBeCloseTo(0.6, 14);
});

test('200,000 tokens neither overflow nor drift', () => {
  const { logZ, marginals } = forwardBackward(uniform(200_000, 3));
  expect(logZ / (200_000 * Math.log(3))).toBeCloseTo(1, 10);
  expect(marginals[300_000]).toBeCloseTo(1 / 3, 14);
});

test('sampled paths come up as often as their probability', () => {
  const scores = { ...uniform(2, 2), edges: Float64Array.from([8, 1, 6, 5], Math.log) };
  const posterior = forwardBackward(scores);
  const random = seededRandom(1);
  const counts = [0, 0, 0, 0];
  for (let k = 0; k < 20_000; k++) counts[parseInt(samplePath(scores, posterior, random).join(''), 2)]++;
  [0.4, 0.05, 0.3, 0.25].forEach((expected, k) =>
    expect(Math.abs(counts[k] / 20_000 - expected)).toBeLessThan(0.01),
  );
});

test('a path far less likely than any float keeps its probability', () => {
  const scores = uniform(5000, 4);
  expect(logPathProbability(scores, forwardBackward(scores), viterbi(scores).path)).toBeCloseTo(
    -5000 * Math.log(4),
    6,
  );
});
