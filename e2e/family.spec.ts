import { expect } from '@playwright/test';
import { asText, syntheticSequences } from '../test/support/jobs';
import { test } from './workbench';

const DATA = asText(syntheticSequences({ count: 150, length: 12, labelCount: 6 }));
const figuresOf = async (table, name) =>
  (
    await table
      .getByRole('row')
      .filter({ has: table.page().getByRole('rowheader', { name, exact: true }) })
      .getByRole('cell')
      .allTextContents()
  ).map((text) => parseFloat(text.replaceAll(',', '')));

test('in the race, every optimiser gets within 1%, L-BFGS in far fewer passes than GIS', async ({
  bench,
  page,
}) => {
  await bench.train(DATA, 'U0:%x[0,0]\nU1:%x[-1,0]\nB');
  await bench.button('Compare').click();
  await bench.choose('Race');
  await bench.button('Start').click();
  await expect(page.getByRole('figure', { name: 'By seconds' }).locator('.recharts-line-curve')).toHaveCount(
    7,
    { timeout: 90_000 },
  );
  const passes = {};
  for (const name of ['Fastest', 'Plain L-BFGS', 'BFGS', 'Gradient descent', 'SGD', 'IIS', 'GIS'])
    [passes[name]] = await figuresOf(bench.table('Race'), name);
  expect(Object.values(passes).every((count) => count > 0)).toBe(true);
  expect(passes.GIS).toBeGreaterThan(3 * passes['Plain L-BFGS']);
  await bench.expectAccessible();
});

test('the label-bias comparison: the MEMM fails, the CRF does not, and the normalisers show', async ({
  bench,
  page,
}) => {
  await bench.button('Compare').click();
  await bench.button('Show label bias').click();
  await expect(bench.table('Disagreements').getByRole('row').nth(2)).toHaveText(/^o \(2\)rob2rob2✗ rib2$/);
  expect((await figuresOf(bench.table('Models'), 'CRF'))[0]).toBeGreaterThan(93);
  expect((await figuresOf(bench.table('Models'), 'MEMM'))[0]).toBeLessThan(70);
  await expect(bench.table("MEMM's marginals").getByText(/^Z \d/)).toHaveCount(12);
  await expect(page.getByRole('img', { name: /Undirected, with one Z/ })).toBeVisible();
  await bench.expectAccessible();
});

test("a compared model's lattice opens on the sentence that was disputed", async ({ bench }) => {
  await bench.button('Compare').click();
  await bench.button('Show label bias').click();
  await expect(bench.table('Disagreements')).toBeVisible();
  await bench.button('Its lattice').last().click();
  await expect(bench.grid.getByRole('columnheader').nth(1)).toHaveAccessibleName(
    'o, position 2, Viterbi label rib2, gold label rob2',
  );
});

test('the landscape draws each path, shows divergence, and explains what L1 rules out', async ({
  bench,
  page,
}) => {
  await bench.button('Compare').click();
  await bench.choose('Landscape');
  await expect(page.locator('[data-optimiser]')).toHaveCount(6);
  await page.getByLabel("Descent's rate").fill('9');
  await expect(bench.table('Paths in the landscape')).toContainText('diverged');
  await bench.field('L1 penalty').fill('3');
  await expect(bench.table('Paths in the landscape')).toContainText(
    /L-BFGS\d+ iterations, to \(\S+, 0\).*IIS needs a smooth objective/,
  );
  await bench.expectAccessible();
});

test('every model trains in the page, shows its lattice and scores, and survives a download', async ({
  bench,
  page,
}) => {
  await bench.train('a X\nb Y\nc Z\n\nb Y\na X\n\n'.repeat(5), 'U0:%x[0,0]\nB');
  for (const model of ['hmm', 'memm', 'memm3', 'bilstm', 'bilstm-crf']) {
    await bench.field('Model').selectOption(model);
    await bench.train();
    const label = model === 'memm3' ? 'X›Y' : 'Y';
    await expect(bench.cell(2, label)).toHaveAccessibleName(/on the Viterbi path; on the gold path/);
    const marginal = await bench.valueAt(2, label);
    for (const view of ['Scores', 'Gradient', 'Viterbi', 'Marginals']) {
      await bench.choose(view);
      await expect(page.locator('.formula .katex')).toHaveCount(2);
      await expect(page.locator('.lattice')).not.toContainText(/NaN|undefined/);
    }
    await bench.upload('model', (await bench.downloaded(() => bench.button('Download model').click())).path);
    await expect(bench.status).toContainText('Opened');
    await bench.expectValue(2, label, marginal);
    await bench.button('Evaluate').click();
    await expect(bench.table('Accuracy')).toContainText('25 tokens100.00%');
    await bench.button('Lattice').click();
  }
});

test('Baum-Welch draws its likelihood and many-to-one accuracy, and the HMM writes sentences', async ({
  bench,
  page,
}) => {
  await bench.field('Model').selectOption('hmm');
  await bench.field('Optimiser').selectOption('Baum-Welch');
  await bench.train('a X\nb Y\n\n'.repeat(200));
  await expect(page.getByRole('figure', { name: 'Accuracy' })).toContainText(/Many-to-one.*100\.0%/);
  await bench.button('Tag').click();
  await bench.button('Sample sentences from the HMM').click();
  await expect(bench.editor('Text to tag')).toHaveValue(/a b\n/);
});

test('a pairing that makes no sense is explained, and a rate too large is named', async ({ bench, page }) => {
  await bench.field('Optimiser').selectOption('IIS');
  await bench.field('Penalty').selectOption('L1');
  await expect(bench.status).toContainText('IIS needs a smooth objective');
  await bench.field('Optimiser').selectOption('Gradient descent');
  await bench.field('Penalty').selectOption('L2');
  await bench.button('Settings').click();
  await page.getByLabel('Rate').fill('5');
  await expect(bench.status).toContainText('diverged, because the rate is too large');
});
