import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseColumns } from '../../web/engine/data/columns';
import { pairedBootstrap } from '../../web/engine/metrics/bootstrap';
import { changedTokens } from '../../web/engine/metrics/compare';
import { backgroundOf, readTagged } from '../../web/engine/metrics/labelling';
import { score } from '../../web/engine/metrics/score';

const tagged = (gold, predicted) =>
  gold
    .split(' ')
    .map((label, k) => `w${k} ${label} ${predicted.split(' ')[k]}\n`)
    .join('');
const scored = (gold, predicted) => score(readTagged(tagged(gold, predicted)).labelling);

test.each([
  ['B M E S', 'B E S S', 'B/M/E/S', [1 / 3, 1 / 2], [1 / 3, 1 / 2]],
  ['B-P I-P', 'I-P I-P', 'BIO', [1, 1], [0, 0]],
  ['B-A-X I-A-X', 'B-C-X I-C-X', 'BIO', [0, 0], [0, 0]],
  ['B-P I-P O', 'B_P I_P O', 'BIO', [1, 1], [1, 1]],
  ['I-P B-P O I-Q', 'I-P B-P O B-Q', 'IOB1', [1, 1], [1, 2 / 3]],
  ['B-P E-P S-Q O', 'B-P I-P S-Q O', 'BIOES', [1, 1], [1, 1 / 2]],
  ['B-P L-P U-Q O', 'B-P L-P O O', 'BIOES', [1, 1 / 2], [1, 1 / 2]],
])('gold %s against %s', (gold, predicted, scheme, lenient, strict) => {
  const { spans } = scored(gold, predicted);
  const figures = ({ all }) => [all.precision, all.recall];
  expect([spans.scheme, figures(spans.lenient), figures(spans.strict)]).toEqual([scheme, lenient, strict]);
});

test('illegal transitions are counted in the predictions, the ends included', () => {
  expect(scored('B E S S', 'M E E B').spans.illegal).toBe(3);
});

test('plain tags get no span score', () => {
  expect(scored('NN IN O', 'NN NN O')).toMatchObject({
    spans: undefined,
    sentenceAccuracy: 0,
    tokenAccuracy: expect.closeTo(2 / 3),
  });
});

test('BIO spans are those that a regular expression finds', () => {
  const label = fc.constantFrom('O', 'B-P', 'I-P', 'B-Q', 'I-Q');
  const letters = { O: '.', 'B-P': 'P', 'I-P': 'p', 'B-Q': 'Q', 'I-Q': 'q' };
  fc.assert(
    fc.property(fc.array(fc.tuple(label, label), { minLength: 1, maxLength: 12 }), (pairs) => {
      // Enough well-formed spans first that the scheme is BIO.
      const sides = [0, 1].map((side) => [
        ...Array(12).fill(['B-P', 'O']).flat(),
        ...pairs.map((pair) => pair[side]),
      ]);
      const { spans } = scored(...sides.map((labels) => labels.join(' ')));
      for (const [mode, pattern] of Object.entries({ lenient: /[Pp]p*|[Qq]q*/g, strict: /Pp*|Qq*/g })) {
        const [gold, found] = sides.map((labels) =>
          [
            ...labels
              .map((name) => letters[name])
              .join('')
              .matchAll(pattern),
          ].map((match) => match.index + match[0].toLowerCase()),
        );
        expect(spans[mode].all).toMatchObject({
          gold: gold.length,
          found: found.length,
          correct: gold.filter((span) => found.includes(span)).length,
        });
      }
    }),
  );
});

test("the baseline is the training data's commonest label, and unseen words are those that it lacks", () => {
  const { corpus, labelling } = readTagged('a X X\nz X Y\ny Y Y\n\nx X X\n');
  expect(score(labelling, backgroundOf(parseColumns('a Y\nb Y\nc X\n'), corpus))).toMatchObject({
    tokenAccuracy: 0.75,
    sentenceAccuracy: 0.5,
    baseline: { label: 'Y', tokenAccuracy: 0.25 },
    unseen: { tokens: 3, accuracy: 2 / 3 },
  });
});

test('output with probabilities, or an n-best list, scores as its best path does', () => {
  const verbose =
    '# 0 0.700000\n#\tX\tX/0.900000\tX/0.900000\tY/0.100000\nb\tY\tX/0.600000\tX/0.600000\tY/0.400000\n\n# 1 0.200000\n#\tX\tY/0.100000\tX/0.900000\tY/0.100000\nb\tY\tY/0.400000\tX/0.600000\tY/0.400000\n\n';
  expect(score(readTagged(verbose).labelling)).toEqual(score(readTagged('# X X\nb Y X\n').labelling));
});

test("the bootstrap's interval is the normal approximation's, and tells a real gain from a tie", () => {
  const labelling = (isRight) => ({
    labels: ['NN', 'VB'],
    gold: new Int32Array(1000),
    predicted: Int32Array.from({ length: 1000 }, (_, k) => +!isRight(k)),
    sequenceStarts: Int32Array.from({ length: 1001 }, (_, k) => k),
  });
  const [first, second] = [labelling((k) => k >= 150), labelling((k) => k < 950)];
  const { difference, low, high } = pairedBootstrap(first, second);
  const margin = 1.96 * Math.sqrt((0.2 - 0.1 ** 2) / 1000);
  expect(difference).toBeCloseTo(0.1, 10);
  expect(low).toBeCloseTo(0.1 - margin, 2);
  expect(high).toBeCloseTo(0.1 + margin, 2);
  expect(Object.values(changedTokens(first, second)).map((tokens) => tokens.length)).toEqual([150, 50]);

  const tie = pairedBootstrap(
    first,
    labelling((k) => k < 853),
  );
  expect([tie.low < 0, tie.high > 0]).toEqual([true, true]);
});
