import fc from 'fast-check';
import { expect, test } from 'vitest';
import { DEFAULT_SETTINGS } from '../../web/engine/training/settings';
import { Lab } from '../../web/worker/lab';

const textOf = (...pieces) =>
  fc.array(fc.constantFrom(...pieces), { maxLength: 25 }).map((parts) => parts.join(''));
const data = textOf(
  'a',
  '北京',
  'X',
  'B-P',
  'word',
  'tag',
  'sentence',
  '1',
  ' ',
  ' ',
  '\t',
  ',',
  ';',
  '/',
  '"',
  '#',
  '\n',
  '\n',
  '\r\n',
  '1\ta\t_\tX\t_\t_\t0\td\t_\t_\n',
);
const template = textOf(
  'U',
  'B',
  '*',
  '#',
  '%x[0,0]',
  '%x[-1,',
  '%t[0,0,"',
  '%M[1,0,".$"]',
  '"]',
  '\\',
  '(',
  '1',
  ']',
  '%',
  ' ',
  '\n',
  '\n',
);
const reading = fc.record(
  {
    format: fc.constantFrom('columns', 'conllu', 'table', 'segmented', 'slashed'),
    label: fc.constantFrom('0', '3', 'tag'),
    header: fc.boolean(),
  },
  { requiredKeys: [] },
);

test('whatever has been typed so far gives a report or a named problem, never a crash', async () => {
  await fc.assert(
    fc.asyncProperty(
      data,
      data,
      template,
      reading,
      fc.constantFrom(0, 0.5),
      async (text, held, lines, how, split) => {
        const lab = new Lab();
        const { value, problem } = lab.load({ data: text, test: held, reading: how, split, seed: 1 });
        expect(value ? value.tokens >= value.sentences : problem.cause.length > 0).toBe(true);
        const report = await lab.checkTemplate(lines, DEFAULT_SETTINGS);
        expect(!!(problem || report.faults.length || report.problem || report.size)).toBe(true);
      },
    ),
    { numRuns: 3000 },
  );
});
