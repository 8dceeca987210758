import fc from 'fast-check';
import { expect, test } from 'vitest';
import { selectSequences } from '../../web/engine/data/corpus';
import { detectScheme, isLegal } from '../../web/engine/labels/scheme';
import { beamSearch, fallsOffAt } from '../../web/engine/lattice/beam';
import { scoreAllPaths } from '../../web/engine/lattice/brute-force';
import { constrain } from '../../web/engine/lattice/constraints';
import { forwardBackward, viterbi } from '../../web/engine/lattice/inference';
import { splitMarginals } from '../../web/engine/lattice/probability';
import { pathScore } from '../../web/engine/lattice/scores';
import { modelOfSentence } from '../../web/engine/model/sentence';
import { featureCounts, finiteDifference, sentenceLoss } from '../../web/engine/model/sentence-gradient';
import { Tagger } from '../../web/engine/model/tagger';
import { summariseWeights, topFeatures, transitionMatrix } from '../../web/engine/model/weights';
import { Checkpoints } from '../../web/engine/training/checkpoints';
import { lattices, smallScore } from '../support/arbitraries';
import { asText, jobOf, syntheticSequences, train } from '../support/jobs';
import { enumerate, offsetsByString, referenceLoss, sum } from '../support/reference';

const check = (assertions) =>
  fc.assert(fc.property(lattices(smallScore), (scores) => void assertions(scores, enumerate(scores))));

test('a pin and a ban give the conditional marginals', () =>
  check((scores, truth) => {
    const [L, last] = [scores.labelCount, scores.length - 1];
    fc.pre(L > 1 && last > 0);
    const holds = (path) => path[0] === 1 && path[last] !== 0;
    const { marginals } = forwardBackward(
      constrain(scores, [
        { kind: 'pin', position: 0, label: 1 },
        { kind: 'ban', position: last, label: 0 },
      ]),
    );
    marginals.forEach((marginal, k) => {
      expect(marginal).toBeCloseTo(
        truth.probabilityOf((path) => holds(path) && path[Math.floor(k / L)] === k % L) /
          truth.probabilityOf(holds),
        9,
      );
    });
  }));

test('listing every path gives Z, and left x own x right gives the marginal', () =>
  check((scores, truth) => {
    expect(scoreAllPaths(scores).logZ).toBeCloseTo(truth.logZ, 10);
    const position = scores.length >> 1;
    const { left, own, right } = splitMarginals(scores, forwardBackward(scores), position);
    const products = left.map((share, b) => share * own[b] * right[b]);
    expect(products[0] / sum(products)).toBeCloseTo(
      truth.probabilityOf((path) => path[position] === 0),
      10,
    );
  }));

test('a beam as wide as all paths is exact; a narrow one that does worse has dropped the best path', () =>
  check((scores, truth) => {
    const best = viterbi(scores);
    expect(beamSearch(scores, truth.scored.length).score).toBeCloseTo(best.score, 10);
    const narrow = beamSearch(scores, 2);
    expect(pathScore(scores, narrow.path)).toBeCloseTo(narrow.score, 10);
    expect(fallsOffAt(narrow, best.path) >= 0 || narrow.score > best.score - 1e-9).toBe(true);
  }));

test('the illegal neighbours in B/M/E/S', () => {
  const labels = [...'BMES'];
  const scheme = detectScheme(labels);
  const illegal = labels.flatMap((a, from) =>
    labels.filter((_, to) => !isLegal(scheme, from, to)).map((b) => a + b),
  );
  expect(illegal).toEqual(['BB', 'BS', 'MB', 'MS', 'EM', 'EE', 'SM', 'SE']);
});

const LINES = ['U0:%x[0,0]', 'U1:%x[-1,1]', 'B', 'B1:%x[0,1]'];
const SEQUENCES = syntheticSequences({ count: 20, length: 5, labelCount: 3 });
const { model } = train(asText(SEQUENCES), LINES.join('\n'));

test("a sentence's slice of the model has its loss, and its counts are that loss's gradient", () => {
  const index = SEQUENCES.findIndex((rows) => rows.length === 5);
  const sentence = modelOfSentence(
    model,
    selectSequences(jobOf(asText(SEQUENCES), 'B').train, [index]),
    true,
  );
  const scoresWith = (weights) => new Tagger(sentence.table, 3, weights).scores(0);
  const lossAt = (weights) => sentenceLoss(scoresWith(weights), sentence.gold);
  expect(lossAt(sentence.weights)).toBeCloseTo(
    referenceLoss(model, LINES, [SEQUENCES[index]])(model.weights),
    10,
  );
  const scores = scoresWith(sentence.weights);
  const { expected, observed } = featureCounts(sentence, scores, forwardBackward(scores), sentence.gold);
  expected.forEach((count, k) =>
    expect(finiteDifference(sentence.weights, k, lossAt)).toBeCloseTo(count - observed[k], 5),
  );
});

test('the weight explorer agrees with a plain sort', () => {
  const offsets = offsetsByString(model);
  const sorted = [...offsets]
    .filter(([text]) => text.startsWith('U0:w1'))
    .map(([text, offset]) => [text, model.weights[offset + 2]])
    .filter(([, weight]) => weight > 0)
    .toSorted((a, b) => b[1] - a[1]);
  expect(topFeatures(model, 2, 'u0:W1', 3).positive.map(({ text, weight }) => [text, weight])).toEqual(
    sorted.slice(0, 3),
  );
  expect(transitionMatrix(model)).toEqual(model.weights.slice(offsets.get('B'), offsets.get('B') + 9));
  expect(sum(summariseWeights(model).histogram)).toBe(model.weights.filter(Boolean).length);
});

test('checkpoints stay within their budget, and spread over the whole run', () => {
  const checkpoints = new Checkpoints(1, 8 * 4);
  for (let iteration = 0; iteration <= 1000; iteration++)
    checkpoints.add(iteration, Float32Array.of(iteration));
  const kept = checkpoints.iterations;
  expect(kept).toHaveLength(9);
  expect(kept.map((iteration) => checkpoints.nearest(iteration).weights[0])).toEqual(kept);
  expect([kept[1] < 5, kept.at(-1) > 300]).toEqual([true, true]);
});
