import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { isByCharacter } from '../../web/engine/data/corpus';
import { readData } from '../../web/engine/data/read';
import { dataWarnings, overlapWarnings } from '../../web/engine/data/warnings';
import {
  crossValidation,
  learningCurve,
  leaveOneOut,
  penaltySweep,
} from '../../web/engine/experiments/studies';
import { suggestLines } from '../../web/engine/experiments/suggest';
import { runTrial } from '../../web/engine/experiments/trial';
import { withRecipes } from '../../web/engine/features/recipes';
import { parseTemplates } from '../../web/engine/features/template';
import { labellingOf } from '../../web/engine/metrics/labelling';
import { headline, score } from '../../web/engine/metrics/score';
import { seededRandom } from '../../web/engine/random';
import { finish } from '../../web/engine/training/optimiser';
import { DEFAULT_SETTINGS as settings } from '../../web/engine/training/settings';
import { Training } from '../../web/engine/training/training';
import { asText } from '../support/jobs';
import { sum } from '../support/reference';

// The label is decided by the previous word, and by nothing else.
const random = seededRandom(3);
const sequences = Array.from({ length: 100 }, () => {
  const words = Array.from({ length: 8 }, () => Math.floor(6 * random()));
  return words.map((word, i) => ['abcdef'[word], words[i - 1] % 2 ? 'odd' : 'even']);
});
const { corpus } = readData(asText(sequences));
const results = (trials) => trials.map((trial) => runTrial(corpus, trial));

async function suggest(data, template) {
  const shape = { columns: 1, byCharacter: isByCharacter(data), tokens: data.lines.length };
  const found = [];
  for await (const { recipe } of suggestLines({ template, settings }, shape, false, async (trials) =>
    trials.map((trial) => runTrial(data, trial)),
  ))
    found.push(recipe);
  return found;
}

test('the search finds the line that decides the label first', async () => {
  expect((await suggest(corpus, 'U0:%x[0,0]\nB'))[0].body).toBe('%x[-1,0]');
});

test('only that line is worth anything', () => {
  const trials = leaveOneOut({ template: '# note\nU0:%x[0,0]\nU1:%x[-1,0]\nB', settings });
  expect(trials.map(({ x }) => x)).toEqual([undefined, 2, 3, 4]);
  expect(results(trials).map((result) => result.score > 0.99)).toEqual([true, true, false, true]);
});

test('a penalty that leaves no weight gives a held-out loss of ln L, and weights return as C grows', () => {
  const path = results(penaltySweep({ template: 'U0:%x[0,0]\nU1:%x[-1,0]', settings }, 'l1'));
  expect(path[0].nonZero).toBe(0);
  expect(path[0].loss).toBeCloseTo(Math.log(2), 5);
  expect(path.at(-1).nonZero).toBeGreaterThanOrEqual(7);
});

test('folds hold each sentence out once, and never train on what they score', () => {
  const unique = readData(
    asText(Array.from({ length: 30 }, (_, k) => [[`w${k}`, k % 2 ? 'odd' : 'even']])),
  ).corpus;
  const folds = crossValidation({ template: 'U0:%x[0,0]', settings }, 4).map((trial) =>
    runTrial(unique, trial),
  );
  expect(sum(folds.map(({ sentences }) => 30 - sentences))).toBe(30);
  for (const { loss } of folds) expect(loss).toBeCloseTo(Math.log(2), 6);
});

test('a learning curve grows to four fifths of the data', () => {
  expect(
    results(learningCurve({ template: 'U0:%x[-1,0]', settings })).map(({ sentences }) => sentences),
  ).toEqual([3, 5, 10, 20, 40, 60, 80]);
});

test.each(['segmentation', 'part-of-speech', 'entities', 'addresses'])(
  'the %s example is clean, and templates matter on its test part',
  async (name) => {
    const [train, held] = ['train', 'test'].map(
      (part) => readData(readFileSync(`public/examples/${name}/${part}.txt`, 'utf8')).corpus,
    );
    expect([...dataWarnings(train), ...overlapWarnings(train, held, 'test')]).toEqual([]);
    const scoreOf = (template) => {
      const training = new Training({ train, test: held, templates: parseTemplates(template), settings });
      while (!training.stop) finish(training.step());
      return headline(score(labellingOf(held, training.model.labels, training.decode('test')))).value;
    };
    const start = 'U0:%x[0,0]\nB\n';
    expect(scoreOf(withRecipes(start, await suggest(train, start))) - scoreOf(start)).toBeGreaterThan(0.05);
  },
);
