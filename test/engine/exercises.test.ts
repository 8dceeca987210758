import fc from 'fast-check';
import katex from 'katex';
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { makeExercise } from '../../web/engine/exercises/exercise';
import { EXERCISE_KINDS, EXERCISE_SIZES, LARGEST_SEED } from '../../web/engine/exercises/generate';
import { mark, readNumber } from '../../web/engine/exercises/marking';
import { answerText, optionsOf } from '../../web/ui/exercises/wording';
import { equationOf, workingOf } from '../../web/ui/exercises/working';
import { enumerate, sum } from '../support/reference';

const choices = fc.record({
  seed: fc.integer({ min: 0, max: LARGEST_SEED }),
  kind: fc.constantFrom(...EXERCISE_KINDS),
  size: fc.constantFrom(...EXERCISE_SIZES),
});

/** Every path through positions `from` to `to`, scored from the numbers that the student is shown. */
function pathsOver({ node, edges, arePotentials, scores: { labelCount } }, from, to) {
  const logs = (values) => values.map((value) => (arePotentials ? Math.log(value) : value));
  const length = to - from + 1;
  return enumerate({
    length,
    labelCount,
    node: logs(node.slice(from * labelCount)),
    edges: logs(edges),
    edgeGroup: Array(length).fill(0),
  });
}

function onlyBest(scored) {
  const [best, second] = scored.toSorted((a, b) => b.score - a.score);
  expect(best.score, 'a tie').not.toBe(second?.score);
  return best;
}

function bruteForce(exercise, { asks, position, label, index }) {
  const { length, labelCount } = exercise.scores;
  const whole = pathsOver(exercise, 0, length - 1);
  const total = (scored) => sum(scored.map(({ score }) => Math.exp(score)));
  const arriving = () => pathsOver(exercise, 0, position).scored.filter(({ path }) => path.at(-1) === label);
  const leaving = () =>
    pathsOver(exercise, position, length - 1).scored.filter(({ path }) => path[0] === label);
  const listed = exercise.paths.map((path) => whole.scored.find((one) => one.path.join() === path.join()));
  return {
    alpha: () => total(arriving()),
    beta: () => total(leaving()) / exercise.node[position * labelCount + label],
    z: () => total(whole.scored),
    marginal: () => whole.probabilityOf((path) => path[position] === label),
    delta: () => onlyBest(arriving()).score,
    pointer: () => onlyBest(arriving()).path.at(-2),
    bestScore: () => onlyBest(whole.scored).score,
    bestLabel: () => onlyBest(whole.scored).path[index],
    pathScore: () => listed[index].score,
    likeliest: () => listed.indexOf(onlyBest(listed)),
  }[asks]();
}

test('every answer is what listing the paths gives, no maximum is tied, and the key is marked right', () => {
  fc.assert(
    fc.property(choices, (choice) => {
      const exercise = makeExercise(choice);
      for (const blank of exercise.blanks) {
        expect(blank.answer).toBeCloseTo(bruteForce(exercise, blank), 10);
        const typed = optionsOf(exercise, blank) ? String(blank.answer) : answerText(exercise, blank);
        expect(mark(blank, typed)).toBe('right');
        expect(mark(blank, String(blank.answer + (blank.asks === 'marginal' ? 0.011 : 1)))).toBe('wrong');
      }
    }),
    { numRuns: 400 },
  );
});

/** Does the arithmetic that a filled formula shows. */
function evaluate(latex) {
  const arithmetic = latex
    .replace(/\\underset\{\\text\{[^}]*\}\}\{([^}]*)\}/g, '$1')
    .replaceAll('\\arg\\max', 'argmax')
    .replaceAll('\\max', 'Math.max')
    .replaceAll('\\big[', '(')
    .replaceAll('\\big]', ')')
    .replaceAll('\\times', '*')
    .replace(/\\[,;]/g, '');
  return new Function('argmax', `return ${arithmetic}`)((...values) => values.indexOf(Math.max(...values)));
}

test("each hint's arithmetic comes to the answer, and KaTeX can draw it", () => {
  fc.assert(
    fc.property(choices, (choice) => {
      const exercise = makeExercise(choice);
      for (const blank of exercise.blanks) {
        const working = workingOf(exercise, blank);
        katex.renderToString(equationOf(working, 'answer'), { throwOnError: true });
        expect(equationOf(working, 'hint')).not.toContain(working.result);
        if (working.filled && !working.filled.startsWith('\\psi'))
          expect(evaluate(working.filled)).toBeCloseTo(blank.answer, 10);
      }
    }),
    { numRuns: 60 },
  );
});

test('a seed gives the exercise that it gave in the first release', () => {
  const set = (choice) => {
    const { node, edges, paths } = makeExercise(choice);
    return { node, edges, paths };
  };
  const found = {};
  for (const kind of EXERCISE_KINDS) {
    for (const size of EXERCISE_SIZES) {
      const others = [...Array(200).keys(), LARGEST_SEED].map((seed) => set({ kind, size, seed }));
      const digest = createHash('sha256').update(JSON.stringify(others)).digest('hex').slice(0, 16);
      found[`${kind} ${size}`] = `${JSON.stringify(Object.values(set({ kind, size, seed: 1 })))} ${digest}`;
    }
  }
  expect(found).toEqual(JSON.parse(readFileSync('test/fixtures/exercises-v1.json', 'utf8')));
});

test.each([
  ['12', 12],
  [' １２ ', 12],
  ['−3', -3],
  ['－３', -3],
  ['- 3', -3],
  ['+4.', 4],
  ['.25', 0.25],
  ['0,25', 0.25],
  ['0,125', 0.125],
  ['０。２５', 0.25],
  ['1,296', 1296],
  ['1，296', 1296],
  ['3 / 12', 0.25],
  ['１／４', 0.25],
  ['1、4', 0.25],
  ['¼', 0.25],
  ['25％', 0.25],
  ['2.5e-1', 0.25],
])('%s is read as %d', (text, value) => expect(readNumber(text).value).toBe(value));

test.each([
  'x',
  '-',
  '.',
  '%',
  '1/0',
  '1/',
  '/2',
  '1/2/3',
  '1 2',
  '1.2.3',
  '2+3',
  '0x10',
  'Infinity',
  '1e999',
])('%s is not a number', (text) => expect(mark({ asks: 'z', answer: 0 }, text)).toBe('unreadable'));

test.each([
  [
    2 / 3,
    ['2/3', '4/6', '0.67', '0.66', '0.667', '0.6666', '67%', '66.7%'],
    ['0.7', '0.6'],
    ['0.68', '0.65', '0.670', '67/100', '1', '0', '67'],
  ],
  [0.5, ['0.5', '.50', '50%'], [], ['0.49', '0.51', '0.4']],
  [0.125, ['0.12', '0.13'], ['0.1'], ['0.14']],
  [0.004, ['0.004'], ['0.00'], ['0.01']],
])('a probability of %d may be rounded, but not too far', (answer, right, rough, wrong) => {
  for (const [expected, texts] of Object.entries({ right, rough, wrong }))
    for (const text of texts) expect(mark({ asks: 'marginal', answer }, text), text).toBe(expected);
});

test('a whole answer must be exact, and an empty blank is not zero', () => {
  const marks = ['1296', '1296.0', '2592/2', '1.3e3', '1295.9', '-1296'].map((text) =>
    mark({ asks: 'z', answer: 1296 }, text),
  );
  expect(marks).toEqual(['right', 'right', 'right', 'wrong', 'wrong', 'wrong']);
  expect(mark({ asks: 'delta', answer: 0 }, ' ')).toBe('empty');
});
