import { describe, expect, test } from 'vitest';
import { descentPath, lossAt, penaltyAt } from '../../web/engine/experiments/landscape';
import { DEFAULT_SETTINGS } from '../../web/engine/training/settings';
import { asText, syntheticSequences, train } from '../support/jobs';

const DATA = asText(syntheticSequences({ count: 150, length: 12, labelCount: 6 }));
const TEMPLATE = 'U0:%x[0,0]\nU1:%x[-1,0]\nU2:%x[0,1]/%x[1,1]\nB';
const ALGORITHMS = ['fast', 'lbfgs', 'bfgs', 'gd', 'sgd', 'iis', 'gis'];
const neverRises = (iterations) =>
  iterations.every(({ objective }, k) => k === 0 || objective <= iterations[k - 1].objective);

describe.each(['crf', 'memm'])('a %s of about 500 weights', (model) => {
  const best = train(DATA, TEMPLATE, { model, algorithm: 'lbfgs', tolerance: 1e-8 });

  test.each(ALGORITHMS)(
    '%s comes within 1 per cent of the same optimum in 5,000 iterations, by default',
    (algorithm) => {
      const { objective, iterations } = train(DATA, TEMPLATE, { model, algorithm });
      expect(Math.abs(best.model.weightCount - 500)).toBeLessThan(50);
      expect(iterations.length).toBeLessThan(5000);
      expect(Math.abs(objective / best.objective - 1)).toBeLessThan(0.01);
      expect(neverRises(iterations) || algorithm === 'fast' || algorithm === 'sgd').toBe(true);
    },
  );
});

test('in 25 iterations, IIS, BFGS and gradient descent all get further than GIS', () => {
  const [iis, gis, bfgs, gd] = ['iis', 'gis', 'bfgs', 'gd'].map(
    (algorithm) => train(DATA, TEMPLATE, { algorithm, maxIterations: 25, tolerance: 1e-9 }).objective,
  );
  expect([iis < gis, bfgs < gis, gd < gis]).toEqual([true, true, true]);
});

test.each(['gd', 'sgd'])('%s also reaches the L1 optimum', (algorithm) => {
  const penalty = { l1: 1, l2: 0 };
  expect(
    train(DATA, TEMPLATE, { ...penalty, algorithm }).objective / train(DATA, TEMPLATE, penalty).objective,
  ).toBeLessThan(1.01);
});

test.each([
  ['gd', 1e-9, /slowed/],
  ['gd', 0.005, /proved/],
  ['gd', 0.05, /oscillating/],
  ['gd', 3, /diverged/],
  ['gd', 1e6, /diverged/],
  ['sgd', 1e3, /diverged/],
])('%s at a rate of %d stops as %s, with no NaN', (algorithm, rate, reason) => {
  const { training, iterations, model } = train(DATA, TEMPLATE, {
    algorithm,
    rate,
    l2: algorithm === 'sgd' ? 0 : 0.5,
  });
  expect(training.stop).toMatch(reason);
  expect([...iterations.map(({ objective }) => objective), ...model.weights].every(Number.isFinite)).toBe(
    true,
  );
});

test.each([100, 1e6])('a network at a rate of %d diverges, with no NaN', (rate) => {
  const { training, iterations, model } = train(DATA, TEMPLATE, { model: 'bilstm-crf', hidden: 8, rate });
  expect(training.stop).toBe('diverged');
  expect([...iterations.map(({ objective }) => objective), ...model.weights].every(Number.isFinite)).toBe(
    true,
  );
});

test.each(['iis', 'gis'])('%s claims no nearness to the optimum that it has not proved', (algorithm) => {
  expect(train(DATA, TEMPLATE, { algorithm, l2: 0.005, tolerance: 0.05 }).training.stop).toBe('slowed');
});

test('BFGS takes 2,000 weights, and past its limit gives the size of its matrix', () => {
  const data = (labelCount) => asText(syntheticSequences({ count: 300, length: 8, labelCount }));
  const { model, training } = train(data(14), TEMPLATE, { algorithm: 'bfgs' });
  expect([model.weightCount > 2000, training.stop]).toEqual([true, 'proved']);
  expect(() => train(data(30), TEMPLATE, { algorithm: 'bfgs' })).toThrow(
    /matrix of [\d,]+ × [\d,]+ numbers, \d+ MB/,
  );
});

test.each([
  [{ algorithm: 'iis', l1: 1 }, /smooth/],
  [{ algorithm: 'gis', l2: 0 }, /minus infinity/],
  [{ algorithm: 'em' }, /only the HMM/],
  [{ model: 'hmm', algorithm: 'lbfgs' }, /counting/],
  [{ model: 'bilstm', algorithm: 'gis' }, /Adam/],
])('%j is explained', (settings, message) => {
  expect(() => train(DATA, TEMPLATE, settings)).toThrow(message);
});

test.each([
  [{ l1: 0, l2: 0.3 }, ALGORITHMS],
  [{ l1: 2, l2: 0 }, ['lbfgs', 'gd']],
])('in the landscape with %j, every path ends at the lowest point of a fine grid', (penalty, algorithms) => {
  const objective = (w) => lossAt(w) + penaltyAt(w, penalty);
  const grid = Array.from({ length: 300 * 300 }, (_, k) =>
    objective([(k % 300) / 100, Math.floor(k / 300) / 100 - 1]),
  );
  for (const algorithm of algorithms) {
    const { path } = descentPath({ ...DEFAULT_SETTINGS, ...penalty, algorithm, tolerance: 1e-4 }, [-2, 2.5]);
    expect(objective(path.at(-1)) / grid.reduce((a, b) => Math.min(a, b))).toBeCloseTo(1, 2);
  }
});
