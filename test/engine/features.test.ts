import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseColumns } from '../../web/engine/data/columns';
import { labelsOf } from '../../web/engine/data/corpus';
import { applyFeatures, discoverFeatures } from '../../web/engine/features/space';
import { parseTemplates } from '../../web/engine/features/template';
import { asText } from '../support/jobs';
import { offsetsByString, stringsAt, sum } from '../support/reference';

const BEIJING = '北 N B\n京 N E\n欢 V B\n迎 V M\n你 N E\n';

function discover(data, template, minCount = 1) {
  const corpus = parseColumns(data);
  return { corpus, ...discoverFeatures(corpus, parseTemplates(template), labelsOf(corpus), minCount) };
}

test.each([
  ['U01:%x[0,0]', 15],
  ['B01%x[0,0]', 36],
  ['U02:%x[0,0]:%x[1,0]\nB', 24],
  ['*:%x[0,1]', 24],
])('%j makes %i weights', (template, weights) => {
  expect(discover(BEIJING, template).space.weightCount).toBe(weights);
});

test('the same strings fire as under plain substitution, collisions and cut-off included', () => {
  const cell = fc.constantFrom('a', 'b', 'ab', 'a/', '/b', '_B-1', '_B+2', '北', '😀');
  const sequences = fc.array(
    fc.array(fc.tuple(cell, cell, fc.constantFrom('X', 'Y')), { minLength: 1, maxLength: 6 }),
    { minLength: 1 },
  );
  const macro = fc
    .tuple(fc.integer({ min: -8, max: 8 }), fc.nat(1), fc.constantFrom('', '/'))
    .map(([row, column, after]) => `%x[${row % 3 || row},${column}]${after}`);
  const line = fc
    .tuple(fc.constantFrom('U', 'U0:', 'B', 'B0:'), fc.array(macro, { maxLength: 3 }))
    .map(([id, macros]) => id + macros.join(''));
  fc.assert(
    fc.property(
      sequences,
      fc.array(line, { minLength: 1, maxLength: 5 }),
      fc.integer({ min: 1, max: 3 }),
      (data, lines, minCount) => {
        const { corpus, space, table } = discover(asText(data), lines.join('\n'), minCount);
        const fired = data.map((rows) => rows.map((_, i) => stringsAt(lines, rows, i)));
        const all = fired.flat(2);
        const kept = new Set(all.filter((text) => all.filter((other) => other === text).length >= minCount));
        const offsets = offsetsByString(space);
        expect(new Set(offsets.keys())).toEqual(kept);
        expect(space.weightCount).toBe(
          sum([...kept].map((text) => space.labels.length ** (text[0] === 'U' ? 1 : 2))),
        );
        expect(applyFeatures(space, corpus)).toEqual(table);

        fired.forEach((positions, s) =>
          positions.forEach((texts, i) => {
            const expected = (kind) =>
              texts.filter((text) => text[0] === kind && kept.has(text)).map((text) => offsets.get(text));
            const token = table.sequenceStarts[s] + i;
            const group = table.groupStarts[s] + table.edgeGroup[token];
            expect([
              ...table.nodeFeatures.subarray(table.nodeStarts[token], table.nodeStarts[token + 1]),
            ]).toEqual(expected('U'));
            if (i > 0)
              expect([
                ...table.edgeFeatures.subarray(table.edgeStarts[group], table.edgeStarts[group + 1]),
              ]).toEqual(expected('B'));
          }),
        );
      },
    ),
  );
});

test('labels are in the order of their UTF-8 bytes, not their UTF-16 units', () => {
  expect(labelsOf(parseColumns('a 😀\na ～\na b\na B\n'))).toEqual(['B', 'b', '～', '😀']);
});

test('templates are respelled the way CRF++ reads them, U lines first', () => {
  expect(parseTemplates('b \n  u0:%x[ +1, 0 ]/\t\n').map(({ text }) => text)).toEqual(['U0:%x[1,0]/', 'B']);
});

test.each([
  ['U0:%x[101,0]', /line 1.*limit is 100/],
  ['B\nU0:50%', /line 2.*not a macro/],
])('%j is refused', (template, message) => {
  expect(() => parseTemplates(template)).toThrow(message);
});
