import fc from 'fast-check';
import { expect, test } from 'vitest';
import { modelOfSentence } from '../../web/engine/model/sentence';
import { analysisOf } from '../../web/ui/lattice/analysis';
import { mark, readTyped } from '../../web/ui/lessons/marking';
import { calculate } from '../../web/ui/lessons/values/expression';
import { pointedBy, valueOf, written } from '../../web/ui/lessons/values/live';
import { jobOf, train } from '../support/jobs';
import { allPaths, offsetsByString, sum } from '../support/reference';

const [DATA, TEMPLATE] = ['a X\nb Y\na Z\nc X\n', 'U:%x[0,0]\nB\n'];
const [TOKENS, LABELS, GOLD] = [
  ['a', 'b', 'a', 'c'],
  ['X', 'Y', 'Z'],
  [0, 1, 2, 0],
];
const { model } = train(DATA, TEMPLATE);
const offsets = offsetsByString(model);

function factsOf(weights) {
  const sentence = modelOfSentence(
    { ...model, weights: Float32Array.from(weights) },
    jobOf(DATA, TEMPLATE).train,
    true,
  );
  return { analysis: analysisOf(sentence, new Map()), beamWidth: 1, rate: 0.5 };
}

/** Every quantity from its definition, by listing paths. */
function byListing(weights) {
  const u = (i, b) => weights[offsets.get(`U:${TOKENS[i]}`) + b];
  const t = (a, b) => weights[offsets.get('B') + 3 * a + b];
  const score = (path, from = 0) => sum(path.map((b, k) => u(from + k, b) + (k > 0 ? t(path[k - 1], b) : 0)));
  const Z = sum(allPaths(4, 3).map((path) => Math.exp(score(path))));
  const mean = (count) => sum(allPaths(4, 3).map((path) => (count(path) * Math.exp(score(path))) / Z));
  const prefixes = (i, b) => allPaths(i, 3).map((path) => score([...path, b]));
  const countOf = (path) => path.filter((b, i) => TOKENS[i] === 'a' && b === 2).length;
  const values = {
    Z,
    loss: Math.log(Z) - score(GOLD),
    'score(best)': Math.max(...allPaths(4, 3).map((path) => score(path))),
    'score(Z Z X Y)': score([2, 2, 0, 1]),
    'probability(gold)': Math.exp(score(GOLD)) / Z,
    'span(2 Y Y X)': mean((path) => +(path.slice(1).join() === '1,1,0')),
    'weight(B Y Z)': t(1, 2),
    'observed(U:a Z)': countOf(GOLD),
    'expected(U:a Z)': mean(countOf),
    'expected(B Z X)': mean((path) => path.filter((b, i) => b === 0 && path[i - 1] === 2).length),
    'slope(U:a Z)': mean(countOf) - countOf(GOLD),
    'updated(weight(U:a Z))': u(0, 2) - 0.5 * (mean(countOf) - countOf(GOLD)),
  };
  for (const i of TOKENS.keys()) {
    for (const [b, name] of LABELS.entries()) {
      const node = `(${i + 1} ${name})`;
      values[`u${node}`] = u(i, b);
      values[`alpha${node}`] = sum(prefixes(i, b).map(Math.exp));
      values[`delta${node}`] = Math.max(...prefixes(i, b));
      values[`beta${node}`] = sum(
        allPaths(3 - i, 3).map((rest) => Math.exp(score([b, ...rest], i) - u(i, b))),
      );
      values[`marginal${node}`] = mean((path) => +(path[i] === b));
      if (i === 0) continue;
      values[`psi(${i + 1} Y ${name})`] = Math.exp(t(1, b) + u(i, b));
      values[`marginal(${i + 1} Y ${name})`] = mean((path) => +(path[i - 1] === 1 && path[i] === b));
    }
  }
  return values;
}

test('live values are what listing every path gives', () => {
  const size = { minLength: model.weightCount, maxLength: model.weightCount };
  fc.assert(
    fc.property(fc.array(fc.float({ min: -3, max: 3, noNaN: true }), size), (weights) => {
      const now = factsOf(weights);
      for (const [source, expected] of Object.entries(byListing(weights)))
        expect(
          Math.abs(valueOf(source, { now }) - expected) / Math.max(1, Math.abs(expected)),
          source,
        ).toBeLessThan(source.startsWith('slope') ? 1e-3 : 1e-5);
    }),
    { numRuns: 25 },
  );
});

const zeros = Array.from({ length: model.weightCount }, () => 0);
const flat = { now: factsOf(zeros) };
const leaning = { before: flat.now, now: factsOf(zeros.with(offsets.get('U:b') + 1, Math.log(4))) };

test.each([
  ['alpha(5 X)', '"5" is not a position from 1 to 4'],
  ['t(1 X Y)', '"1" is not a position from 2 to 4'],
  ['u(1 Q)', 'the model has no label "Q"'],
  ['score(X Y)', '"X Y" is not a path through this sentence'],
  ['weight(U:q X)', 'the string "U:q" has no weights'],
  ['weight(B X)', 'a B string two'],
  ['f1', 'no value for "f1"'],
  ['label(1) + 1', '"X" is not a number'],
])('%s has no value, and says why', (source, cause) => {
  expect(() => valueOf(source, flat)).toThrow(cause);
});

test('a value points at its cell or path only if it is about one', () => {
  expect(pointedBy('exp(t(2 X Z))', flat)).toEqual({
    hovered: { kind: 'edge', position: 1, previous: 0, label: 2 },
  });
  expect(pointedBy('score(gold)', flat)).toEqual({ pickedPath: Int32Array.from(GOLD) });
  expect(pointedBy('u(1 X) + u(2 X)', flat)).toBeUndefined();
});

test('arithmetic has the usual precedence', () => {
  expect(
    ['1 + 2 * 3', '8 - 2 - 1', '8 / 2 / 2', '2 ^ 3 ^ 2', '-2 ^ 2', '2 ^ -1', '(1 + 2) * 1e2'].map(calculate),
  ).toEqual([7, 5, 2, 512, -4, 0.5, 300]);
});

test('numbers are written without rounding noise, and tiny ones are not taken for 0', () => {
  const values = [
    Math.exp(Math.fround(Math.log(3))),
    4096,
    0.48,
    -1 / 3,
    1 / 243,
    1000.6931,
    1.5e-11,
    Infinity,
  ];
  expect(values.map((value) => written(value))).toEqual([
    '3',
    '4,096',
    '0.48',
    '−0.333',
    '0.00412',
    '1000.69',
    '1.500e−11',
    '∞',
  ]);
});

test('an answer may be arithmetic, a percentage or full-width', () => {
  expect(['3/4', '48%', '４，０９６', '0。5', '−2×3', 'ln(1)'].map(readTyped)).toEqual([
    0.75, 0.48, 4096, 0.5, -6, 0,
  ]);
  expect(['', 'Z', '1 2', '0/0', '1 < 2'].map(readTyped)).toEqual(Array(5).fill(undefined));
});

test('the model decides the right answer', () => {
  const rivals = ['X', 'Y', 'Z'].map((label) => ({ value: `marginal(2 ${label})` }));
  const rightOf = (question, moments) => mark(question, undefined, moments).right;
  expect([flat, leaning].map((moments) => rightOf({ which: 'label(2)' }, moments))).toEqual([['X'], ['Y']]);
  expect([flat, leaning].map((moments) => rightOf({ holds: 'Z = 81' }, moments))).toEqual([
    ['true'],
    ['false'],
  ]);
  expect(['Z', 'marginal(1 X)', 'marginal(2 X)'].flatMap((change) => rightOf({ change }, leaning))).toEqual([
    'rises',
    'stays',
    'falls',
  ]);
  expect(rightOf({ largest: rivals }, leaning)).toEqual(['1']);
  expect(rightOf({ smallest: rivals }, leaning)).toEqual(['0', '2']);
});

test('a whole answer must be exact, and another within 2% or what the question allows', () => {
  const marks = (question, answers) => answers.map((given) => mark(question, given, leaning).mark);
  expect(marks({ number: 'Z' }, [162, 161])).toEqual(['right', 'wrong']);
  expect(marks({ number: 'marginal(2 Y)' }, [0.67, 0.7])).toEqual(['right', 'wrong']);
  expect(marks({ number: 'Z', within: 5 }, [158, 156])).toEqual(['right', 'wrong']);
});
