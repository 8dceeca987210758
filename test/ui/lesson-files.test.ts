import katex from 'katex';
import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { CONTROLS } from '../../web/ui/lessons/content/controls';
import { readIndex, readLesson } from '../../web/ui/lessons/content/read';
import { expressionsIn, PLACEHOLDER } from '../../web/ui/lessons/values/live';
import { QUANTITIES } from '../../web/ui/lessons/values/quantities';

const FOLDER = 'public/lessons';
const textOf = (path) => readFileSync(path, 'utf8');
const FIXTURE = textOf('test/fixtures/lesson-1.yaml');
const files = readIndex('index.yaml', textOf(`${FOLDER}/index.yaml`));

test('a file of format 1 is read whole', () => {
  const { title, steps } = readLesson('coins.yaml', FIXTURE);
  expect(title).toEqual({ en: 'Coins', zh: 'Coins' });
  expect(steps[0].setup).toEqual({
    data: 'x H\ny T\n',
    untrained: true,
    weights: { 'U00:x': { H: Math.log(3) }, B: { 'H T': Math.log(2) } },
    view: 'alpha',
    select: '2 T',
    light: ['lattice'],
  });
  expect(steps[0].question.see.weights.B['H T']).toBe(-Infinity);
  expect(steps[1].title).toEqual({ zh: '只有中文' });
});

test.each([
  ['format: 1', 'format: 2', /^coins.yaml: it is for a newer CRF Workbench \(format 2/],
  ['format: 1', '', /^coins.yaml: it lacks the line “format: 1”/],
  ['title: The total', 'title: [The total', /^coins.yaml, line 15: it is not valid YAML/],
  ['setup: *coins', 'setup: *coin', /^coins.yaml: it is not valid YAML .*coin/],
  ['view: alpha', 'view: alfa', /^coins.yaml, step 1, line 15: in setup.view, .*"alpha"/],
  ['light: lattice', 'light: lamp', /^coins.yaml, step 1, line 15: in setup.light.0, /],
  ['    text: { zh', '    txt: { zh', /^coins.yaml, step 2, line 28: Unrecognized key: "txt"/],
  ['{ zh: 只有中文 }', '{}', /step 2, line 26: in title, it needs text in en or zh/],
  ['setup: *coins', 'setup: {}', /step 2, line 27: in setup, it needs exactly one of example, data/],
  ['{{path(best)}}', '{{route(best)}}', /step 2, line 28: in text.zh, there is no quantity called "route"/],
  ['{{Z}}', '{{constructor}}', /step 1, line 25: in question.explain.en, there is no quantity/],
  ['alpha(2 T)', 'alpha(2,T)', /step 1, line 18: in formula, "alpha" needs at least 2 .* parted by spaces/],
  ['number: Z', 'number: Z +', /step 1, line 22: in question.number, "Z \+" ends too soon/],
  ['number: Z', 'number: Z\n      holds: Z = 1', /step 1, .* exactly one of number, which, holds/],
  ['H T: log(0)', 'H T: Z', /step 1, line 24: in question.see.weights.B.H T, "Z" is not a number/],
  ['Coins', 'x'.repeat(1e6), /^coins.yaml: a lesson file may be 1 MB at most/],
])('a fault is placed and explained: %s becomes case %#', (sound, faulty, message) => {
  expect(FIXTURE).toContain(sound);
  expect(() => readLesson('coins.yaml', FIXTURE.replace(sound, faulty))).toThrow(message);
});

test.each(['', 'just words', '- 1'])('%j is no lesson', (text) => {
  expect(() => readLesson('a.yaml', text)).toThrow('a.yaml: it lacks the line');
});

test('the index names only files beside it', () => {
  expect(readIndex('index.yaml', 'format: 1\nlessons: [第一课.yaml, b.yaml, b.yaml]')).toEqual([
    '第一课.yaml',
    'b.yaml',
  ]);
  expect(() => readIndex('index.yaml', 'format: 1\nlessons:\n  - ../a.yaml')).toThrow(
    'index.yaml, line 3: in lessons.0, it must be the name of a .yaml file in the same folder',
  );
});

test('the index lists every built-in lesson', () => {
  expect([...files, 'index.yaml'].toSorted()).toEqual(readdirSync(FOLDER).toSorted());
});

test('the manual names every quantity and control, and its example is a lesson', () => {
  const manual = textOf('docs/teaching.md');
  const isMissing = (name) => !new RegExp(`\`${name}[\`(]`).test(manual);
  expect([...QUANTITIES.keys(), ...CONTROLS].filter(isMissing)).toEqual([]);
  expect(readLesson('example', /```yaml\n(.*?)```/s.exec(manual)[1]).steps).toHaveLength(1);
});

describe.each(files)('%s', (file) => {
  const { title, summary, steps } = readLesson(file, textOf(`${FOLDER}/${file}`));
  const words = [
    title,
    summary,
    ...steps.flatMap((step) => [step.title, step.text, step.question?.ask, step.question?.explain]),
  ].filter(Boolean);

  test('both languages quote the same values', () => {
    const quoted = (text) => [...new Set(expressionsIn(text))].toSorted();
    for (const { en, zh } of words) expect(quoted(zh), zh).toEqual(quoted(en));
  });

  test('its TeX is sound', () => {
    const inProse = words
      .flatMap(Object.values)
      .flatMap((text) => Array.from(text.matchAll(/\$\$?([^$]+)\$\$?/g), ([, tex]) => tex));
    const formulas = steps
      .flatMap(({ formula, question }) => [formula, question?.formula])
      .flatMap((tex) => (tex ? `\\begin{aligned}${tex}\\end{aligned}` : []));
    for (const tex of [...inProse, ...formulas])
      expect(
        () => katex.renderToString(tex.replace(PLACEHOLDER, '{1}'), { strict: 'ignore' }),
        tex,
      ).not.toThrow();
  });
});
