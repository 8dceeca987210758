import { readFileSync } from 'node:fs';
import { Worker } from 'node:worker_threads';
import fc from 'fast-check';
import { afterAll, expect, test } from 'vitest';
import { MemoryPlan } from '../../web/engine/kernels/workspace';
import { taggerFor } from '../../web/engine/model/any-model';
import { seededRandom } from '../../web/engine/random';
import { Crew } from '../../web/engine/threads/crew';
import { shareOf } from '../../web/engine/threads/shares';
import { asText, jobOf, runJob, syntheticSequences } from '../support/jobs';

const module = new WebAssembly.Module(readFileSync('build/kernels-shared.wasm'));
const crews = [2, 3].map(
  (threads) =>
    new Crew(
      module,
      Array.from({ length: threads - 1 }, () => new Worker('./build/cli-helper.js')),
    ),
);
afterAll(() => crews.forEach((crew) => crew.disband()));

// With 40 labels the threads share dual ascent's steps; with 20 only the gradients and the vectors.
const MANY_LABELS = asText(syntheticSequences({ count: 1200, length: 14, labelCount: 40 }));
const FEW_LABELS = asText(syntheticSequences({ count: 2800, length: 20, labelCount: 20 }));
const TEMPLATE = 'U0:%x[0,0]\nU1:%x[-1,0]/%x[0,0]\nU2:%x[0,0]/%x[1,0]\nU3:%x[1,1]\nB';

test.each([
  ['shared steps', MANY_LABELS, TEMPLATE, {}],
  ['shared steps with L1', MANY_LABELS, TEMPLATE, { l1: 1, l2: 0 }],
  ['edges that read the text', FEW_LABELS, `${TEMPLATE}\nB1:%x[0,1]`, {}],
  ['L-BFGS', FEW_LABELS, TEMPLATE, { algorithm: 'lbfgs' }],
])(
  '%s: threads reach the same optimum as one thread, and the same weights every time',
  (_, data, template, settings) => {
    const alone = runJob(jobOf(data, template, settings));
    for (const crew of crews) {
      const [first, second] = [1, 2].map(() => runJob({ ...jobOf(data, template, settings), crew }));
      expect(first.training.threads).toBe(crew.threads);
      expect(Math.abs(first.objective / alone.objective - 1)).toBeLessThan(0.001);
      expect(
        Buffer.from(second.model.weights.slice().buffer).equals(
          Buffer.from(first.model.weights.slice().buffer),
        ),
      ).toBe(true);
    }
  },
  60_000,
);

test('threads find the same gradient and the same labels as one', () => {
  const job = jobOf(MANY_LABELS, TEMPLATE, { algorithm: 'lbfgs', maxIterations: 1 });
  const alone = runJob(job);
  const labels = taggerFor(alone.model, job.train).decode();
  for (const crew of crews) {
    const { iterations } = runJob({ ...job, crew });
    for (const key of ['objective', 'gradientNorm'])
      expect(iterations[1][key] / alone.iterations[1][key]).toBeCloseTo(1, 4);
    expect(taggerFor(alone.model, job.train, 1, crew).decode()).toEqual(labels);
  }
});

test('a small job stays on one thread', () => {
  expect(runJob({ ...jobOf('a X\nb Y\n', 'U0:%x[0,0]'), crew: crews[0] }).training.threads).toBe(1);
});

test('every vector kernel gives the same when shared out, at a length that parts unevenly', () => {
  const count = 100_037;
  const resultsOf = (plan) => {
    const random = seededRandom(1);
    const [x, y, z] = [1, 2, 3].map(() =>
      plan.place(Float32Array.from({ length: count }, () => random() - 0.5)),
    );
    const out = plan.reserve(count, 4);
    const workspace = plan.allocate();
    const calls = {
      scale: [out, 2, x],
      addScaled: [out, x, 3, y],
      multiply: [out, x, y],
      shrink: [out, x, 0.1],
      pseudoGradient: [out, x, y, 0.1],
      stepWithinOrthant: [out, x, 0.5, y, z],
      addScaledAndDot: [out, 2, 3, y, z],
      absorb: [out, z],
      dot: [out, y],
      sumOfMagnitudes: [out],
      clear: [out],
    };
    return Object.entries(calls).map(([name, values]) => ({
      sum: workspace.kernels[name](...values, count) ?? 0,
      out: Buffer.from(workspace.floats(out, count).slice().buffer),
    }));
  };
  const alone = resultsOf(new MemoryPlan());
  resultsOf(new MemoryPlan(3, crews[1])).forEach(({ sum, out }, call) => {
    expect(sum).toBeCloseTo(alone[call].sum, 2);
    expect(out.equals(alone[call].out)).toBe(true);
  });
});

test('shares cover the sequences once, in order', () => {
  fc.assert(
    fc.property(
      fc.array(fc.integer({ min: 1, max: 30 }), { size: 'medium' }),
      fc.integer({ min: 1, max: 9 }),
      (lengths, threads) => {
        let tokens = 0;
        const starts = Int32Array.of(0, ...lengths.map((length) => (tokens += length)));
        let next = 0;
        for (let thread = 0; thread < threads; thread++) {
          const [first, end] = shareOf(starts, thread, threads);
          expect(first).toBe(next);
          expect(starts[end] - starts[first]).toBeLessThanOrEqual(tokens / threads + 30);
          next = end;
        }
        expect(next).toBe(lengths.length);
      },
    ),
  );
});

test('if a helper never turns up, one thread does the work', () => {
  const job = jobOf(MANY_LABELS, TEMPLATE, { maxIterations: 1 });
  const absent = () => new Crew(module, [{ postMessage() {}, terminate() {} }], 10);
  const [alone, forsaken] = [runJob(job), runJob({ ...job, crew: absent() })];
  expect([forsaken.training.threads, forsaken.objective]).toEqual([1, alone.objective]);
  expect(taggerFor(alone.model, job.train, 1, absent()).decode()).toEqual(alone.training.decode('train'));
});

test('a helper that crashes is an error, not a wait without end', () => {
  const helper = new Worker('./build/cli-helper.js').on('error', () => {});
  const plan = new MemoryPlan(2, new Crew(module, [helper]));
  const inside = plan.reserve(4, 4);
  const { team } = plan.allocate();
  expect(() => team.run('dot', (thread) => [thread === 0 ? inside : 2 ** 30, inside, 4])).toThrow(
    /helper thread crashed/,
  );
});
