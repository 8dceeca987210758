import { describe, expect, test } from 'vitest';
import { finish } from '../../web/engine/training/optimiser';
import { Training } from '../../web/engine/training/training';
import { asText, jobOf, syntheticSequences, train } from '../support/jobs';
import { referenceLoss, sum } from '../support/reference';

const LINES = ['U0:%x[0,0]', 'U1:%x[-1,0]', 'U2:%x[0,1]/%x[1,1]', 'B', 'B1:%x[0,1]'];
const TEMPLATE = LINES.join('\n');
const DATA = asText(syntheticSequences({ count: 300, length: 20, labelCount: 7 }));

describe.each([
  ['L2', { l1: 0, l2: 0.5 }],
  ['weak L2', { l1: 0, l2: 0.01 }],
  ['strong L2', { l1: 0, l2: 100 }],
  ['L1', { l1: 1, l2: 0 }],
  ['elastic net', { l1: 0.5, l2: 0.05 }],
])('%s', (_, penalty) => {
  test.each([
    ['short sequences', { count: 300, length: 12, labelCount: 5 }],
    ['long sequences', { count: 45, length: 300, labelCount: 3 }],
    ['few sequences', { count: 3, length: 200, labelCount: 6 }],
  ])('both algorithms stop within 0.1%% of the optimum on %s', (__, shape) => {
    const data = asText(syntheticSequences(shape));
    const optimum = train(data, TEMPLATE, { ...penalty, algorithm: 'lbfgs', tolerance: 1e-7 }).objective;
    for (const algorithm of ['fast', 'lbfgs']) {
      const excess = train(data, TEMPLATE, { ...penalty, algorithm }).objective / optimum - 1;
      expect(excess).toBeLessThan(1e-3);
      expect(excess).toBeGreaterThan(-2e-5);
    }
  });

  test.each(['fast', 'lbfgs'])('%s reports the exact objective at every iteration', (algorithm) => {
    const sequences = syntheticSequences({ count: 50, length: 4, labelCount: 3 });
    const training = new Training(
      jobOf(asText(sequences), TEMPLATE, { ...penalty, algorithm, maxIterations: 8 }),
    );
    const loss = referenceLoss(training.model, LINES, sequences);
    while (!training.stop) {
      const { objective } = finish(training.step());
      const w = Array.from(training.model.weights);
      expect(
        objective / (loss(w) + sum(w.map((x) => penalty.l1 * Math.abs(x) + penalty.l2 * x * x))),
      ).toBeCloseTo(1, 6);
    }
  });
});

test('the optimum of one weight pair is the one found by hand', () => {
  // With weights (w, -w) and l2 = 0.5, three X and one Y balance where 4 sigmoid(2w) - 3 + w = 0.
  const [w, other] = train('a X\n\na X\n\na X\n\na Y\n', 'U0:%x[0,0]', { tolerance: 1e-9 }).model.weights;
  expect(4 / (1 + Math.exp(-2 * w)) - 3 + w).toBeCloseTo(0, 3);
  expect(other).toBeCloseTo(-w, 6);
});

test.each(['fast', 'lbfgs'])('an L1 penalty leaves most weights at exactly zero: %s', (algorithm) => {
  const { weights } = train(DATA, TEMPLATE, { algorithm, l1: 2, l2: 0 }).model;
  expect(weights.filter((weight) => weight === 0).length / weights.length).toBeGreaterThan(0.6);
});

test('the seed alone decides the model', () => {
  const weights = (seed) => train(DATA, TEMPLATE, { seed }).model.weights;
  expect(weights(1)).toEqual(weights(1));
  expect(weights(1)).not.toEqual(weights(2));
});

test('L-BFGS starts from zero and never goes up', () => {
  const { iterations } = train(DATA, TEMPLATE, { algorithm: 'lbfgs' });
  expect(iterations[0].objective / (DATA.match(/L\d/g).length * Math.log(7))).toBeCloseTo(1, 6);
  iterations.slice(1).forEach(({ objective }, k) => expect(objective).toBeLessThan(iterations[k].objective));
});

test('a tiny objective keeps its digits', () => {
  const sequences = [
    [
      ['a', 'c', 'X'],
      ['b', 'c', 'Y'],
    ],
  ];
  const { model, objective } = train(asText(sequences), TEMPLATE, { l2: 1e-8 });
  const w = Array.from(model.weights);
  expect(objective).toBeLessThan(1e-5);
  expect(
    objective / (referenceLoss(model, LINES, sequences)(w) + 1e-8 * sum(w.map((x) => x * x))),
  ).toBeCloseTo(1, 5);
});

test.each([
  ['iterations', DATA, { maxIterations: 2 }],
  ['converged', DATA, { l1: 1, l2: 0 }],
  ['proved', 'a c X\n\na c Y\n', {}],
  ['precision', DATA, { algorithm: 'lbfgs', tolerance: 1e-30 }],
])('a run can stop for the reason %j', (reason, data, settings) => {
  expect(train(data, TEMPLATE, settings).training.stop).toBe(reason);
});

test('separable data with no penalty ends with finite weights', () => {
  const { model, objective } = train('a c X\nb c Y\n', TEMPLATE, { l2: 0 });
  expect(model.weights.every(Number.isFinite)).toBe(true);
  expect(objective).toBeLessThan(1e-6);
});

test('a tolerance too fine for dual ascent hands over to L-BFGS, which ends the run', () => {
  const { iterations, training } = train(DATA, TEMPLATE, { tolerance: 1e-30 });
  expect([...new Set(iterations.map(({ optimiser }) => optimiser))]).toEqual(['dual ascent', 'L-BFGS']);
  expect(training.stop).toBe('precision');
});

test('a model too large for memory is refused, naming the costly line', () => {
  const data = Array.from({ length: 3000 }, (_, k) => `w${k} L${k % 1000}\n`).join('');
  expect(() => new Training(jobOf(data, 'U0:%x[0,0]\n\nB9:%x[0,0]\nB'))).toThrow(
    /^line 3: .*"B9:%x\[0,0\]".*2,999,000,000 weights/,
  );
});
