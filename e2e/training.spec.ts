import { expect } from '@playwright/test';
import { execFileSync } from 'node:child_process';
import { readModel } from '../web/engine/model/read';
import { asText, syntheticSequences } from '../test/support/jobs';
import { referenceLoss, sum } from '../test/support/reference';
import { test } from './workbench';

const LINES = ['U0:%x[0,0]', 'U1:%x[-1,1]', 'B'];
const SEQUENCES = syntheticSequences({ count: 200, length: 4, labelCount: 5 });
const DATA = asText(SEQUENCES);

async function savedObjective(bench) {
  const model = readModel((await bench.downloaded(() => bench.button('Download model').click())).bytes);
  const weights = Array.from(model.weights);
  return referenceLoss(model, LINES, SEQUENCES)(weights) + 0.5 * sum(weights.map((weight) => weight ** 2));
}

test('opens on a trained example, isolated, with its lattice', async ({ bench, page }) => {
  await expect(bench.editor('Training data')).toContainText('北 N B');
  await expect(bench.status).toHaveText(/Iteration \d+, objective \d\.\d{5}/);
  await expect(bench.grid.getByRole('gridcell')).toHaveCount(15);
  await expect(bench.caption).toContainText('B E B M E');
  expect(await page.evaluate(() => crossOriginIsolated)).toBe(true);
});

test('trains pasted data: the curves, the objective, the lattice and the model all agree', async ({
  bench,
  page,
}) => {
  await bench
    .editor('Test data')
    .fill(asText(syntheticSequences({ count: 30, length: 4, labelCount: 5, seed: 2 })));
  await bench.train(DATA, LINES.join('\n'));
  expect((await savedObjective(bench)) / (await bench.objective())).toBeCloseTo(1, 5);

  const iterations = Number(/Iteration (\d+)/.exec(await bench.status.textContent())[1]);
  const curve = await page
    .getByRole('figure', { name: 'Objective' })
    .locator('path[name="total"]')
    .getAttribute('d');
  const depths = curve.split('L').map((point) => Number(point.split(',')[1]));
  expect(depths).toHaveLength(iterations + 1);
  expect(depths.at(-1)).toBeGreaterThan(depths[0]);
  await expect(page.getByRole('figure', { name: 'Accuracy' })).toContainText(/training \d.*test \d/);

  const { path } = await bench.fromMenu('More model actions', 'text model');
  const tagged = execFileSync(process.execPath, ['build/cli.js', 'test', '-v2', '-m', path], {
    input: asText([SEQUENCES[0]]),
    encoding: 'utf8',
  });
  for (const [index, row] of tagged.trim().split('\n').slice(1).entries()) {
    for (const [label, marginal] of row
      .split('\t')
      .slice(4)
      .map((cell) => cell.split('/')))
      await bench.expectValue(index + 1, label, Number(marginal));
  }
});

test('steps, resumes, pauses and cancels, keeping the model so far', async ({ bench }) => {
  await bench.field('Optimiser').selectOption('lbfgs');
  await bench.train(DATA, LINES.join('\n'));
  await bench.button('Step from 0').click();
  await expect(bench.status).toHaveText(/Iteration 0,.*Paused/);
  expect((await bench.objective()) / (SEQUENCES.flat().length * Math.log(5))).toBeCloseTo(1, 5);
  await bench.expectValue(1, 'L0', 0.2);
  await bench.button('Step').click();
  await expect(bench.status).toHaveText(/Iteration 1,.*Paused/);

  await bench.field('Slow').check();
  await bench.button('Resume').click();
  await expect(bench.status).toContainText('Running');
  await bench.button('Pause').click();
  await expect(bench.status).toContainText('Paused');
  await bench.button('Cancel').click();
  await expect(bench.status).toContainText('cancelled');
  expect((await savedObjective(bench)) / (await bench.objective())).toBeCloseTo(1, 5);
});

test('holds data out only when asked', async ({ bench, page }) => {
  await bench.train(DATA, LINES.join('\n'));
  await expect(page.getByText('of 200')).toBeVisible();
  await bench.button('Format, label column and split').click();
  await page.getByLabel('Hold out for testing').selectOption('0.2');
  await page.keyboard.press('Escape');
  await bench.train();
  await expect(page.getByText('of 160')).toBeVisible();
});

test('bad input names its line and cause, and the text and the model stay', async ({ bench, page }) => {
  const before = await bench.valueAt(1, 'B');
  const refused = async (editor, text, message) => {
    await bench.editor(editor).fill(text);
    await bench.button('Train').click();
    await expect(page.getByRole('alert').filter({ hasText: message })).toBeVisible();
    await expect(bench.editor(editor)).toContainText(text.split('\n')[1]);
    expect(await bench.valueAt(1, 'B')).toBe(before);
  };
  await refused('Template', 'B\nU0:%x[0,2]', /Line 2: .*label/);
  await refused('Training data', 'a n X\nb Y\nc n Y', /Line 2: .*2 columns/);
  await bench
    .editor('Training data')
    .fill(Array.from({ length: 3000 }, (_, k) => `w${k} L${k % 1000}`).join('\n'));
  await refused('Template', 'U0:%x[0,0]\nB9:%x[0,0]', /Line 2: .*memory.*B9/);

  await bench.upload('model', 'notes.txt', 'not a model');
  await expect(page.getByRole('alert').filter({ hasText: 'not a CRF++ model' })).toBeVisible();
  expect(
    readModel((await bench.downloaded(() => bench.button('Download model').click())).bytes).labels,
  ).toEqual(['B', 'E', 'M']);
});

test('a dropped file replaces the text, undoably, and one that is not UTF-8 asks for its encoding', async ({
  bench,
  page,
}) => {
  const drop = async (bytes) => {
    const dataTransfer = await page.evaluateHandle(
      (content) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([Uint8Array.from(content)], 'data.txt'));
        return transfer;
      },
      [...bytes],
    );
    await bench.editor('Training data').dispatchEvent('drop', { dataTransfer });
  };
  await drop(Buffer.from('d6d0204e20580d0acec4204e20590d0a', 'hex'));
  await bench.field('Encoding').selectOption('gb18030');
  await expect(page.getByRole('dialog')).toContainText('中 N X');
  await bench.button('Open').click();
  await expect(bench.editor('Training data')).toHaveText('中 N X文 N Y');
  await bench.editor('Training data').press('ControlOrMeta+z');
  await expect(bench.editor('Training data')).toContainText('北 N B');
});

for (const [how, crash] of [
  ['throws', () => void setTimeout(() => reportError(new Error('on purpose')))],
  ['dies silently', () => void setTimeout(() => self.close())],
]) {
  test(`a worker that ${how} is reported and restarted`, async ({ bench, page }) => {
    // The first worker checks the texts, and the second holds the model.
    await page.workers()[1].evaluate(crash);
    await expect(page.getByRole('alert')).toContainText('worker crashed');
    await bench.train();
    await expect(bench.caption).toContainText('B E B M E');
  });
}

test('a browser without SIMD is told so', async ({ page }) => {
  await page.addInitScript(() => (WebAssembly.validate = () => false));
  await page.goto(process.env.PAGE_URL);
  await expect(page.getByRole('alert')).toContainText('cannot run WebAssembly SIMD');
});
