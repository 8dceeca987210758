import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { readModel } from '../../web/engine/model/read';
import { CLI, expectSameTagging, lastObjective, reported, sandbox } from '../support/cli';
import { asText, syntheticSequences } from '../support/jobs';
import { referenceLoss, sum } from '../support/reference';

const FILES = { template: 'U0:%x[0,0]\nB\n', train: 'a X\nb Y\n\nb Y\na X\n' };
const LEARN = ['learn', 'template', 'train', 'model'];

test.each(['greedy-fails', 'best-path-vs-marginals', 'three-positions'])(
  "%s gives CRF++'s output, as text and converted",
  (name) => {
    const file = (part) => resolve('test/fixtures', name, part);
    const { run } = sandbox();
    expect(run(['learn', '-C', file('model.txt'), 'model']).status).toBe(0);
    for (const model of [file('model.txt'), 'model']) {
      const { stdout } = run(['test', '-m', model, '-v2', '-n10', file('test.txt')]);
      expectSameTagging(stdout, readFileSync(file('tagged-v2-n10.txt'), 'utf8'));
    }
  },
);

test.each([
  [['-c', '4'], 0, 1 / 8],
  [['-a', 'CRF-L1', '-c', '2'], 0.5, 0],
  [['-a', 'lbfgs', '--l1', '0.2', '--l2', '0.1', '-m', '3'], 0.2, 0.1],
])("the last obj of learn %j is the saved model's", (flags, l1, l2) => {
  const sequences = syntheticSequences({ count: 60, length: 4, labelCount: 3 });
  const { run, path } = sandbox({ ...FILES, train: asText(sequences) });
  const { stdout } = run([...LEARN, '-t', ...flags]);
  expect(stdout).toMatch(/\nStopped: .+\n$/);
  for (const name of ['model', 'model.txt']) {
    const model = readModel(readFileSync(path(name)));
    const w = Array.from(model.weights);
    const expected =
      referenceLoss(model, ['U0:%x[0,0]', 'B'], sequences)(w) +
      sum(w.map((x) => l1 * Math.abs(x) + l2 * x * x));
    expect(lastObjective(stdout) / expected).toBeCloseTo(1, 6);
  }
});

test('tagging reads standard input or files, with or without gold labels, and writes where it is told', () => {
  const { run, path } = sandbox({ ...FILES, raw: 'b\na\n' });
  run(LEARN);
  expect(run(['test', '-m', 'model'], 'a Q\r\nb Y').stdout).toBe('a\tQ\tX\nb\tY\tY\n\n');
  expect(run(['test', '-m', 'model'], '')).toMatchObject({ status: 0, stdout: '' });
  expect(run(['test', '-m', 'model', '-o', 'out', 'raw', 'raw']).stdout).toBe('');
  expect(readFileSync(path('out'), 'utf8')).toBe('b\tY\na\tX\n\n'.repeat(2));
});

test('tagging with -c scales the weights, to any size', () => {
  const { run } = sandbox();
  const tag = (factor) =>
    run(
      ['test', '-m', resolve('test/fixtures/best-path-vs-marginals/model.txt'), '-v1', '-c', factor],
      'a\nb\n',
    ).stdout;
  expect(tag('3')).toMatch(`# ${(512 / 854).toFixed(6)}\n`);
  expect(tag('1e6')).toBe('# 1.000000\na\tX/1.000000\nb\tX/1.000000\n\n');
});

test.each([
  [['learn', 'template', 'missing', 'model'], /cannot read missing: no such file/],
  [['learn', 'template', 'ragged', 'model'], /ragged: line 2: /],
  [['learn', 'template', 'train', 'nowhere/model'], /cannot write nowhere\/model/],
  [['learn', 'template', 'train', 'train'], /cannot write train: it is also an input/],
  [['learn', 'template', 'train'], /TEMPLATE TRAIN MODEL/],
  [[...LEARN, '-a', 'MIRA'], /CRF-L1/],
  [[...LEARN, '--model', 'hmm', '-c', '2'], /--cost has no meaning/],
  [[...LEARN, '-a', 'gd', '--rate', '1e5'], /diverged/],
  [[...LEARN, '--l1', '-1'], /L1 penalty/],
  [[...LEARN, '-f', '9'], /no string occurs 9 times/],
  [[...LEARN, '--encoding', 'klingon'], /not a known encoding/],
  [[...LEARN, '--cots', '1'], /unknown option/],
  [['learn', '-C', 'train', 'model'], /train: this is not a CRF\+\+ model/],
  [['test', '-m', 'model', 'train'], /model: this is not a CRF\+\+ model/],
])('%j fails in one line and changes no file', (args, message) => {
  const files = { ...FILES, ragged: 'a X\nb\nc Y\n', model: 'the old model' };
  const { run, folder, path } = sandbox(files);
  const { status, stderr } = run(args);
  expect(status).toBe(1);
  expect(stderr).toMatch(/^crf-workbench: .*\n$/);
  expect(stderr).toMatch(message);
  expect(
    Object.fromEntries(readdirSync(folder).map((name) => [name, readFileSync(path(name), 'utf8')])),
  ).toEqual(files);
});

test('serve gives the page and its isolation headers on loopback, and names a port in use', async () => {
  const server = spawn(process.execPath, [CLI, 'serve', '--port', '0']);
  onTestFinished(() => server.kill());
  const [url, port] = /http:\/\/127\.0\.0\.1:(\d+)\//.exec(String(await once(server.stdout, 'data')));
  const response = await fetch(url);
  expect(await response.text()).toContain('<title>CRF Workbench</title>');
  expect(response.headers.get('cross-origin-opener-policy')).toBe('same-origin');
  expect(response.headers.get('cross-origin-embedder-policy')).toBe('require-corp');
  expect((await fetch(`${url}..%2fpackage.json`)).status).toBe(404);
  expect(sandbox().run(['serve', '--port', port]).stderr).toMatch(/is in use/);
});

test('a CoNLL-U file is learned, tagged and scored, and raw text is tagged', () => {
  const row = (id, form, upos, xpos) => `${id}\t${form}\t${form}\t${upos}\t${xpos}\t_\t0\tdep\t_\t_\n`;
  const { run } = sandbox({
    ...FILES,
    train: `# text\n${row(1, 'ab', 'X', 'B-P')}${row(2, 'cd', 'X', 'O')}`,
  });
  expect(run([...LEARN, '--label', 'XPOS']).stdout).toMatch(
    'columns 0 FORM, 1 LEMMA, 2 UPOS; labels from XPOS',
  );
  const { stdout } = run(['test', '-m', 'model', '-v1', 'train']);
  expect(run(['eval'], stdout).stdout).toMatch(/Token accuracy: 100.00%.*lenient \(conlleval\).*F1 100.00/s);
  expect(run(['test', '-m', 'model', '--format', 'raw'], 'cd ab\nab').stdout).toBe(
    'cd\tO\nab\tB-P\n\nab\tB-P\n\n',
  );
});

test('eval names its mode', () => {
  const { run } = sandbox({ tagged: 'a B-P I-P\nb I-P I-P\n' });
  expect(run(['eval', '--strict', 'tagged']).stdout).toMatch(/strict.*F1 0.00/);
  expect(JSON.parse(run(['eval', '--json', 'tagged']).stdout).spans.lenient.all.f1).toBe(1);
});

test.each(['crf', 'hmm', 'memm', 'memm3', 'bilstm', 'bilstm-crf'])(
  '--model %s saves, loads and tags',
  (model) => {
    const { run } = sandbox({ ...FILES, train: 'a X\nb Y\nc Z\n\nb Y\na X\n\n'.repeat(5) });
    expect(run([...LEARN, '--model', model]).stderr).toBe('');
    expect(run(['test', '-m', 'model'], 'a\nb\nc\n').stdout).toBe('a\tX\nb\tY\nc\tZ\n\n');
    expect(run(['test', '-m', 'model', '-v1', '-n2'], 'a\nb\n').stdout).toMatch(
      /^# 0 [01]\.\d{6}\na\tX\/[01]\.\d{6}\nb\tY\/.*\n\n# 1 /,
    );
  },
);

test('an HMM is learned without labels, and sampled', () => {
  const { run } = sandbox({ ...FILES, train: 'a\nb\n\n'.repeat(200) });
  expect(run([...LEARN, '--model', 'hmm', '-a', 'em', '--states', '2']).stdout).toMatch(/levelled off/);
  expect(run(['sample', '-m', 'model', '-n', '2']).stdout).toMatch(/^(a\tS\d\nb\tS\d\n\n){2}$/);
});

// Saved by version 1. They must open in every later release, so they are never regenerated.
const SAVED = JSON.parse(readFileSync('test/fixtures/models-v1.json', 'utf8'));

test.each(Object.keys(SAVED))('a saved %s still tags as it did', (kind) => {
  const { base64, input, tagged } = SAVED[kind];
  expectSameTagging(
    sandbox({ model: Buffer.from(base64, 'base64') }).run(['test', '-v1', '-m', 'model'], input).stdout,
    tagged,
  );
});

test('-p sets the threads, which repeat exactly, reach the same optimum and tag alike', () => {
  const data = asText(syntheticSequences({ count: 7000, length: 14, labelCount: 30 }));
  const { run, path } = sandbox({ ...FILES, train: data });
  const [alone, first, second] = ['1', '3', '3'].map((threads) => ({
    stdout: run([...LEARN, '-p', threads]).stdout,
    model: readFileSync(path('model')),
  }));
  expect([alone, first].map(({ stdout }) => reported(stdout, 'threads'))).toEqual([1, 3]);
  expect(first.model.equals(second.model)).toBe(true);
  expect(Math.abs(lastObjective(first.stdout) / lastObjective(alone.stdout) - 1)).toBeLessThan(0.001);
  const [byOne, byThree] = ['1', '3'].map(
    (threads) => run(['test', '-m', 'model', '-p', threads, 'train']).stdout,
  );
  expect(data.length).toBeGreaterThan(500_000);
  expect(byThree.split('\n')).toHaveLength(data.split('\n').length + 1);
  expect(byThree === byOne).toBe(true);
}, 60_000);
