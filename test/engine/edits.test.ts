import fc from 'fast-check';
import { expect, test } from 'vitest';
import { labelsOf } from '../../web/engine/data/corpus';
import { parseColumns } from '../../web/engine/data/columns';
import { toBytes } from '../../web/engine/data/strings';
import { discoverFeatures } from '../../web/engine/features/space';
import { parseTemplates } from '../../web/engine/features/template';
import { taggerFor } from '../../web/engine/model/any-model';
import { asText, jobOf, runJob, syntheticSequences } from '../support/jobs';

test('after any run of edits, the features are those of a fresh expansion, and earlier models are untouched', () => {
  const text = asText(syntheticSequences({ count: 12, length: 6, labelCount: 3 }));
  const lines = [
    'U0:%x[0,0]',
    'U0:%x[1,0]',
    'U1:%x[-2,0]',
    'U2:%x[-1,1]/%x[0,0]',
    'U2:%x[0,1]/%x[1,0]',
    'U',
    'B',
    'B1:%x[0,1]',
  ];
  const found = (corpus, [template, minCount]) =>
    discoverFeatures(corpus, parseTemplates(template.join('\n')), labelsOf(corpus), minCount);
  const summary = ({ space: { strings, offsets, weightCount }, table, costs }) => ({
    weightCount,
    table,
    costs,
    size: strings.size,
    offsets: new Map(
      Array.from(offsets, (_, id) => [strings.text(id), offsets[strings.find(toBytes(strings.text(id)))]]),
    ),
  });
  const edit = fc.tuple(fc.shuffledSubarray(lines, { minLength: 1 }), fc.integer({ min: 1, max: 3 }));
  fc.assert(
    fc.property(fc.array(edit, { minLength: 2, maxLength: 5 }), (edits) => {
      const corpus = parseColumns(text);
      const reused = edits.map((each) => found(corpus, each));
      expect(reused.map(summary)).toEqual(edits.map((each) => summary(found(parseColumns(text), each))));
    }),
  );
});

const DATA = asText(syntheticSequences({ count: 2000, length: 14, labelCount: 44 }));
const TEMPLATE = 'U0:%x[0,0]\nU1:%x[-1,0]\nU2:%x[0,0]/%x[1,0]\nU3:%x[1,1]\nU4:%x[-2,0]\nB';

function afterEdit(template, settings, first = {}) {
  const { training, model } = runJob(jobOf(DATA, TEMPLATE, first));
  const job = jobOf(DATA, template, { ...first, ...settings });
  return { cold: runJob(job), warm: runJob({ ...job, warmStart: training.warmStart(model) }) };
}

test.each([
  ['a line less', TEMPLATE.replace('U4', '#'), {}, {}],
  ['a line more', `${TEMPLATE}\nU5:%x[2,1]`, {}, {}],
  ['a weaker penalty', TEMPLATE, { l2: 0.1 }, {}],
  ['a stronger penalty', TEMPLATE, { l2: 1 }, {}],
  ['a line less under L1', TEMPLATE.replace('U4', '#'), {}, { l1: 1, l2: 0 }],
  ['L1 in place of L2', TEMPLATE, { l1: 1, l2: 0 }, {}],
])('after %s, a warm start reaches the same optimum', (_, template, settings, first) => {
  const { cold, warm } = afterEdit(template, settings, first);
  expect([cold.training.isWarm, warm.training.isWarm]).toEqual([false, true]);
  expect(Math.abs(warm.objective / cold.objective - 1)).toBeLessThan(0.001);
  expect(warm.iterations[0].objective).toBeLessThan(cold.iterations[0].objective);
});

test.each([
  ['the edges are grouped otherwise', `${TEMPLATE}\nB1:%x[0,1]`, {}],
  ['the penalty is much stronger', TEMPLATE, { l2: 5 }],
])('when %s, the run starts from zero', (_, template, settings) => {
  const { cold, warm } = afterEdit(template, { ...settings, maxIterations: 1 });
  expect(warm.training.isWarm).toBe(false);
  expect(warm.objective).toBe(cold.objective);
});

test.each(['B', 'B\nB1:%x[0,1]'])(
  'joining short sentences changes neither the objective nor the labels (%j)',
  (edges) => {
    const data = asText(syntheticSequences({ count: 900, length: 5, labelCount: 12 }));
    // Gradient descent takes the sentences as they are, and its first step is that of L-BFGS.
    const [joined, apart] = ['lbfgs', 'gd'].map((algorithm) =>
      runJob(jobOf(data, `U0:%x[0,0]\n${edges}`, { algorithm, maxIterations: 1 })),
    );
    expect(joined.training.prepared.layout.sequenceCount).toBeLessThan(450);
    for (const key of ['objective', 'gradientNorm'])
      expect(joined.iterations[1][key] / apart.iterations[1][key]).toBeCloseTo(1, 5);
    expect(joined.training.decode('train')).toEqual(
      taggerFor(joined.model, joined.training.job.train).decode(),
    );
  },
);
