import { expect } from '@playwright/test';
import { readFileSync } from 'node:fs';
import { Reader } from './lesson-reader';
import { test } from './workbench';

const COINS = readFileSync('test/fixtures/lesson-1.yaml', 'utf8');

test('values follow the edits, light their cells, and decide the answer', async ({ bench, page }) => {
  const reader = new Reader(page);
  await reader.open('From templates to features');
  await reader.jump('Weights add up to scores');
  const total = reader.body.locator('.tex-block [data-cell]');
  await expect(total).toHaveText('2');
  await bench.field('Weight of U01:京 for E').fill('4');
  await expect(total).toHaveText('4.5');

  await reader.question.locator('[data-cell]').hover();
  await expect(bench.formula('In symbols')).toContainText('u_{5}');
  await reader.question.locator('[data-cell]').click();
  await bench.field('Weight of U01:你 for E').fill('10');
  await expect(reader.question).toContainText('你 as E scores 10.5');
  await reader.question.getByRole('textbox').fill('twelve');
  await bench.button('Check').click();
  await expect(reader.question).toContainText('Type a number');
  expect(await reader.answer('12')).toBe('right');

  await page.getByRole('banner').getByText('中').click();
  await expect(reader.question).toContainText('答对了：12');
});

test('a change made by hand before answering is marked the same', async ({ bench, page }) => {
  const reader = new Reader(page);
  await reader.open('Sequences and random fields');
  await reader.jump('A random field');
  await bench.button('Pin').click();
  await expect(reader.body).toContainText('probability 0.714');
  expect(await reader.answer(2)).toBe('right');
  await expect(reader.question).toContainText('from 0.8 to 0.714');
});

test('words that an edit makes false are flagged, and the step can be reset', async ({ bench, page }) => {
  const reader = new Reader(page);
  await reader.open('Scores, Z and probability');
  await reader.jump('A weight of 0');
  await bench.button('Show every panel').click();
  await expect(bench.button('Train')).toBeVisible();
  await bench.field('Weight of B for V → V').fill('1');
  await reader.body.getByRole('button', { name: 'Reset the step' }).click();
  await expect(reader.body).toContainText('has the weight 0');
  await expect(reader.panel.locator('.drift')).toBeHidden();
});

test('a step is the same however it is reached, and the own project comes back', async ({ bench, page }) => {
  const reader = new Reader(page);
  await bench.train('mine A\nalone B\n', 'U:%x[0,0]\n');
  await reader.open('Forward and backward');
  await reader.at('The forward pass');
  // Faster than the steps can be set up.
  for (let k = 0; k < 4; k++) await page.keyboard.press('PageDown');
  await reader.at('Two labels at once');
  await bench.expectValue(2, 'V', 0.616);
  await reader.jump('A long sentence');
  expect(await reader.answer(1)).toBe('right');
  await bench.button('Previous step').click();
  await reader.at('Two labels at once');
  await bench.expectValue(2, 'V', 0.616);

  await page.reload();
  await reader.at('Two labels at once');
  await bench.expectValue(2, 'V', 0.616);
  await expect(bench.button('Step 6: A long sentence (answered rightly)')).toBeVisible();

  await bench.button('Close the lessons').click();
  await expect(bench.editor('Training data')).toContainText('mine A');
  await expect(bench.grid).toContainText('alone');
  await bench.button('Projects and examples').click();
  await expect(page.getByRole('dialog')).not.toContainText('Forward and backward');
});

test('a step that points at the curves opens them, and they can be hidden again', async ({ bench, page }) => {
  const reader = new Reader(page);
  const curve = page.getByRole('figure', { name: 'Objective' });
  await bench.button('Hide curves').click();
  await reader.open('Likelihood and gradient');
  await reader.at('The loss');
  await expect(curve).toBeVisible();
  await bench.button('Hide curves').click();
  await expect(curve).toBeHidden();
  await reader.jump('Where training stops');
  await expect(bench.button('Show curves')).toBeVisible();
});

test('when presenting, the longest questions fit under their text', async ({ bench, page }) => {
  const reader = new Reader(page);
  await bench.button('Presentation mode').click();
  await reader.open('Sequences and random fields');
  for (const title of ['Labels depend on each other', 'A random field', 'Conditional on the text']) {
    await reader.jump(title);
    await expect(reader.question).toBeInViewport({ ratio: 0.99 });
  }
});

test('opening a project ends the lesson', async ({ bench, page }) => {
  const reader = new Reader(page);
  await reader.open('Viterbi and beam search');
  await reader.at('The best path');
  await bench.example('Address fields');
  await expect(reader.entries).toHaveCount(10);
  await bench.button('Close the lessons').click();
  await expect(bench.editor('Training data')).toContainText('POSTCODE');
});

test('progress stored in format 1 is read', async ({ bench, page }) => {
  const stored = '{"state":{"lessons":{"paths":{"step":2,"marks":{"0":"right","1":"wrong"}}}},"version":1}';
  await page.evaluate((text) => localStorage.setItem('crf-workbench-lesson-progress', text), stored);
  const reader = new Reader(page);
  await reader.open('2 of 6 done');
  await reader.at('Paths compete');
  await bench.button('All lessons').click();
  await bench.button('Forget my progress').click();
  await expect(reader.panel).not.toContainText('done');
});

test('a file from disk plays in the languages that it has, and its faults are placed', async ({
  bench,
  page,
}) => {
  const reader = new Reader(page);
  const alert = reader.panel.getByRole('alert');
  await reader.open();
  await reader.upload('coins.yaml', COINS.replace('view: alpha', 'view: alfa'));
  await expect(alert).toContainText('coins.yaml, step 1, line 15: in setup.view');
  await reader.upload('coins.yaml', COINS.replace('select: 2 T', 'select: 2 Q'));
  await expect(alert).toHaveText('coins.yaml, step 1: the model has no label "Q"');
  await bench.button('All lessons').click();
  await reader.upload('coins.yaml', COINS.replace('untrained: true', 'template: U:%x[0,7]'));
  await expect(alert).toContainText('coins.yaml, step 1: its model cannot be trained (template: line 1:');

  await bench.button('All lessons').click();
  await reader.upload('coins.yaml', COINS);
  await reader.at('The total');
  await expect(reader.body).toContainText('probability 81.8%. <img src=x>');
  await expect(reader.body.locator('img')).toHaveCount(0);
  expect(await reader.answer('5')).toBe('right');
  await expect(reader.question).toContainText('It was 11, and is 5.');
  await reader.next.click();
  await page.reload();
  await reader.at('只有中文');
  await expect(reader.body.locator('.prose[lang=zh-Hans]')).toHaveText('最优路径是 H T。');
});

test("among a site's added lessons, a faulty or missing file takes no other with it", async ({
  bench,
  page,
}) => {
  const files = {
    'index.yaml': 'format: 1\nlessons: [gone.yaml, newer.yaml, coins.yaml]',
    'newer.yaml': 'format: 9',
    'coins.yaml': COINS,
  };
  for (const [name, body] of Object.entries(files))
    await page.route(`**/lessons/${name}`, (route) => route.fulfill({ body }));
  await bench.open();
  const reader = new Reader(page);
  await reader.open();
  await expect(reader.entries).toHaveText([
    /gone.yaml: the site has no such/,
    /newer.yaml: it is for a newer/,
    /Coins/,
  ]);
  await reader.open('Coins');
  await reader.at('The total');
});
