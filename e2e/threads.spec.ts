import { expect } from '@playwright/test';
import { asText, syntheticSequences } from '../test/support/jobs';
import { test } from './workbench';

const DATA = asText(syntheticSequences({ count: 2000, length: 14, labelCount: 44 }));
const TEMPLATE = 'U0:%x[0,0]\nU1:%x[-1,0]\nU2:%x[0,0]/%x[1,0]\nU3:%x[1,1]\nU4:%x[-2,0]\nB';

async function trainLarge(bench) {
  await bench.upload('template', 'template', TEMPLATE);
  await bench.upload('data', 'train.txt', DATA);
  await expect(bench.page.getByText('2,000 sentences')).toBeVisible();
  await bench.train();
}

test('a large run uses threads and repeats exactly, and an edit goes on from it to the same optimum', async ({
  bench,
}) => {
  const model = async () => (await bench.downloaded(() => bench.button('Download model').click())).bytes;
  await trainLarge(bench);
  await expect(bench.status).toContainText(/\d threads/);
  const first = await model();
  await bench.train();
  expect((await model()).equals(first)).toBe(true);

  // A job of this size retrains by itself.
  await bench.editor('Template').fill(TEMPLATE.replace('U4', '#'));
  await expect(bench.status).toContainText(/last run.*Stopped/);
  const warm = await bench.objective();
  await bench.train();
  await expect(bench.status).not.toContainText('last run');
  expect(Math.abs(warm / (await bench.objective()) - 1)).toBeLessThan(0.001);
});

test('a paused run on shared memory can be downloaded, evaluated and resumed', async ({ bench }) => {
  await trainLarge(bench);
  const objective = await bench.objective();
  await bench.button('Step from 0').click();
  await expect(bench.status).toContainText(/Iteration 0.*Paused/);
  await bench.button('Step').click();
  await expect(bench.status).toContainText(/Iteration 1.*Paused/);
  expect((await bench.downloaded(() => bench.button('Download model').click())).bytes.length).toBeGreaterThan(
    1e5,
  );
  await bench.button('Evaluate').click();
  await expect(bench.page.getByRole('table').first()).toBeVisible();
  await bench.button('Resume').click();
  await bench.stopped();
  expect(await bench.objective()).toBe(objective);
});

test('after many runs, a new worker still gets its memories', async ({ bench, page }) => {
  await bench.button('Train').evaluate(async (train) => {
    const status = document.querySelector('[role="status"]');
    for (let run = 0; run < 60; run++) {
      train.click();
      do await new Promise((resolve) => setTimeout(resolve, 5));
      while (!status.textContent.includes('Stopped'));
    }
  });
  const made = await page.evaluate(
    () => Array.from({ length: 60 }, () => new WebAssembly.Memory({ initial: 1 })).length,
  );
  expect(made).toBe(60);
});
