// The page on public data, which lives outside the project.
import { expect } from '@playwright/test';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { test } from '../workbench';

async function load(bench, name) {
  for (const [kind, file] of Object.entries({ data: 'train.txt', test: 'test.txt', template: 'template' })) {
    await bench.upload(kind, `../shared/corpora/${name}/${file}`);
  }
  await expect(bench.editor('Template')).toContainText('U04');
  await bench.button('Train').click();
}

test('chunking trains to its optimum, and the downloaded model gives the numbers in the lattice', async ({
  bench,
  page,
}) => {
  await load(bench, 'chunking');
  await bench.stopped();
  await expect(bench.status).toContainText('7,448,606 weights');
  expect(Math.abs((await bench.objective()) / 7705.38 - 1)).toBeLessThan(0.001);
  await expect(page.getByRole('figure', { name: 'Accuracy' })).toContainText(/test (95\.9|96\.[012])%/);
  await expect(page.getByRole('figure', { name: 'Objective' }).locator('path[name="total"]')).toHaveAttribute(
    'd',
    /(L.*){3}/,
  );

  const { path } = await bench.downloaded(() => bench.button('Download model').click());
  const input = readFileSync('../shared/corpora/chunking/train.txt', 'utf8').split('\n\n')[0];
  const rows = execFileSync(process.execPath, ['build/cli.js', 'test', '-v1', '-m', path], {
    input,
    encoding: 'utf8',
  }).split('\n');
  for (const position of [1, 2, 3, 4]) {
    const [label, marginal] = rows[position].split('\t')[3].split('/');
    await bench.expectValue(position, label, Number(marginal));
  }
});

test('a long run on chunking can be inspected and cancelled', async ({ bench }) => {
  await bench.field('Optimiser').selectOption('lbfgs');
  await load(bench, 'chunking');
  await expect(bench.status).toContainText('Running L-BFGS');
  await bench.button('Next sentence').click();
  await expect(bench.grid).toContainText('Chancellor');
  await bench.button('Cancel').click();
  await expect(bench.status).toContainText('cancelled');
});

test('cancelling while chunking is still being read leaves a working page', async ({ bench }) => {
  await load(bench, 'chunking');
  await bench.button('Cancel').click();
  await expect(bench.status).toContainText(/cancelled/i);
  await expect(bench.grid).toContainText('Confidence');
});

for (const [name, sharedF1] of [
  ['zh-seg', 84.27],
  ['chunking', 93.79],
]) {
  test(`suggested lines come within 0.5 F1 of the shared template on ${name}`, async ({ bench, page }) => {
    test.setTimeout(900_000);
    await load(bench, name);
    await bench.train(undefined, 'U0:%x[0,0]\nB\n');
    await bench.experiment('Suggest lines');
    await bench.button('Add all').click();
    await bench.stopped();
    await bench.button('Evaluate').click();
    expect(Number(await page.locator('.headline').textContent())).toBeGreaterThan(sharedF1 - 0.5);
  });
}

test("CRF++'s binary segmenter opens, and tags typed text as CRF++ does", async ({ bench }) => {
  const rows = readFileSync('../shared/crfpp-models/segmenter/tagged-v2.txt', 'utf8')
    .split('\n\n')[0]
    .split('\n')
    .slice(1)
    .map((row) => row.split('\t'));
  await bench.openModel('../shared/crfpp-models/segmenter/model', rows.map(([token]) => token).join(''));
  for (const [index, row] of rows.slice(0, 5).entries()) {
    for (const [label, marginal] of row.slice(3).map((cell) => cell.split('/')))
      await bench.expectValue(index + 1, label, Number(marginal), 4);
  }
});
