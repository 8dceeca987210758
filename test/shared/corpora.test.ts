// Checks against public data and CRF++'s own output, which live outside the project.
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { expectSameTagging, lastObjective, reported, sandbox } from '../support/cli';

const shared = (path) => resolve('../shared', path);

function learn(folder, flags) {
  const { run } = sandbox();
  const { stdout } = run([
    'learn',
    ...flags,
    shared(`${folder}/template`),
    shared(`${folder}/train.txt`),
    'model',
  ]);
  return { run, weights: reported(stdout, 'features'), objective: lastObjective(stdout) };
}

test.each([
  ['chunking', 7_448_606, 7705.38, 96.05],
  ['pos', 1_192_709, 6654.86, 89.48],
  ['zh-seg', 210_232, 1326.89, 85.57],
  ['ner', 1_242_917, 2759.59, 92.88],
])("%s reaches the peers' optimum and accuracy", (name, weightCount, optimum, accuracy) => {
  const { run, weights, objective } = learn(`corpora/${name}`, []);
  expect(weights).toBe(weightCount);
  expect(Math.abs(objective / optimum - 1)).toBeLessThan(0.001);
  const rows = run(['test', '-m', 'model', shared(`corpora/${name}/test.txt`)])
    .stdout.split('\n')
    .filter(Boolean);
  const right = rows.map((row) => row.split('\t')).filter((cells) => cells.at(-1) === cells.at(-2));
  expect(Math.abs((100 * right.length) / rows.length - accuracy)).toBeLessThan(0.2);
});

test.each([
  ['corpora/zh-seg', '-f 3 -c 4', 34_268, 878.594],
  ['corpora/zh-seg', '-a CRF-L1', 210_232, 3505.09],
  ['corpora/zh-seg', '--l1 0.5 --l2 0.05', 210_232, 2553.3],
  ['corpora/zh-seg', '-a lbfgs', 210_232, 1326.89],
  ['corpora/zh-seg', '-a lbfgs --l1 1 --l2 0', 210_232, 3505.09],
  ['corpora/zh-seg', '-a lbfgs --l1 0.5 --l2 0.05', 210_232, 2553.3],
  ['crfpp-models/segmenter', '-c 4', 16_636, 80.4598],
])('%s with %s', (folder, flags, weightCount, optimum) => {
  const { weights, objective } = learn(folder, flags.split(' '));
  expect(weights).toBe(weightCount);
  expect(Math.abs(objective / optimum - 1)).toBeLessThan(0.001);
});

test.each([
  ['tagged.txt', []],
  ['tagged-v2.txt', ['-v2']],
  ['tagged-v1-n5.txt', ['-v1', '-n5']],
])("CRF++'s segmenter, binary and text, gives its %s", (expected, flags) => {
  const file = (name) => shared(`crfpp-models/segmenter/${name}`);
  for (const model of ['model', 'model.txt']) {
    const { stdout } = sandbox().run(['test', '-m', file(model), ...flags, file('test.txt')]);
    expectSameTagging(stdout, readFileSync(file(expected), 'utf8'));
  }
});

test.each([
  ['chunking', 'F1 93.79; 23852 gold'],
  ['zh-seg', 'F1 84.27; 12012 gold'],
  ['ner', 'F1 11.38; 1079 gold'],
])("eval of CRF++'s output on %s gives %s", (name, figures) => {
  expect(sandbox().run(['eval', shared(`corpora/${name}/crfpp-tagged.txt`)]).stdout).toContain(figures);
});

test.each([
  ['en_ewt-ud-dev.conllu', 'utf-8', 2001, 25_147],
  ['zh_gsdsimp-ud-dev.conllu', 'utf-8', 500, 12_663],
  ['wnut17train.conll', 'utf-8', 3394, 62_730],
  ['japanese-ne.euc-jp.txt', 'euc-jp', 216, 4772],
])('%s opens as it was published', (name, encoding, sentences, tokens) => {
  const { stdout } = sandbox({ template: 'U0:%x[0,0]\n' }).run([
    'learn',
    '--encoding',
    encoding,
    'template',
    shared(`corpora/as-published/${name}`),
    'model',
  ]);
  expect([reported(stdout, 'sentences'), reported(stdout, 'tokens')]).toEqual([sentences, tokens]);
});

test('the BiLSTM-CRF reaches 92 F1 on chunking', () => {
  const { run } = learn('corpora/chunking', ['--model', 'bilstm-crf']);
  const tagged = run(['test', '-m', 'model', shared('corpora/chunking/test.txt')]).stdout;
  expect(JSON.parse(run(['eval', '--json'], tagged).stdout).spans.lenient.all.f1).toBeGreaterThan(0.92);
}, 600_000);
