import { expect } from '@playwright/test';
import { test } from './workbench';

test('undo after opening a file brings back the label column with the text', async ({ bench, page }) => {
  const summary = page.getByRole('group', { name: 'Summary of the data' });
  await bench.button('Format, label column and split').click();
  await bench.field('Label column').selectOption('1');
  await page.keyboard.press('Escape');
  await expect(summary).toContainText('5 tokens, 2 labels');
  await bench.upload('data', 'other.txt', 'a P X\nb P Y\nc Q Z\nd Q W\n');
  await expect(summary).toContainText('4 tokens, 4 labels');
  await bench.editor('Training data').press('Control+z');
  await expect(summary).toContainText('5 tokens, 2 labels');
  await bench.editor('Training data').press('Control+y');
  await expect(summary).toContainText('4 tokens, 4 labels');
});

test("a trigram model's formulas draw without a warning", async ({ bench, page }) => {
  const warnings = [];
  page.on(
    'console',
    (message) => message.text().includes('character metrics') && warnings.push(message.text()),
  );
  await bench.field('Model').selectOption('memm3');
  await expect(bench.grid).toContainText('›');
  await expect(bench.formula('In symbols')).toContainText('textgreater');
  expect(warnings).toEqual([]);
});

test('presenting on a projector enlarges the lattice and keeps all of it in sight', async ({
  bench,
  page,
}) => {
  const typeSize = () => bench.cell(1, 'B').evaluate((cell) => parseFloat(getComputedStyle(cell).fontSize));
  const usual = await typeSize();
  await bench.button('Presentation mode').click();
  const expectLargeAndWhole = async () => {
    await expect.poll(typeSize).toBeGreaterThan(usual);
    for (const part of [bench.cell(5, 'M'), bench.caption, page.getByRole('region', { name: 'Formula' })])
      await expect(part).toBeInViewport({ ratio: 0.99 });
  };
  await expectLargeAndWhole();
  await bench.button('Fill the window').click();
  await expectLargeAndWhole();
  await bench.button('Show the editors again').click();
  await expect(bench.editor('Template')).toBeVisible();
  await expectLargeAndWhole();
  await bench.button('Show curves').click();
  await expect(page.getByRole('figure', { name: 'Objective' })).toBeVisible();
});

test('a dialog gives the focus back to what opened it', async ({ bench, page }) => {
  const escapeTo = async (opener) => {
    await expect(bench.editor('Labels')).toBeFocused();
    await page.keyboard.press('Escape');
    await expect(bench.button(opener)).toBeFocused();
  };
  await bench.tab('What if');
  await bench.button('Enter a model by hand').click();
  await escapeTo('Enter a model by hand');
  await bench.button('More model actions').click();
  await page.getByRole('menuitem', { name: 'Enter a model by hand' }).click();
  await escapeTo('More model actions');
});

test.describe('on a phone', () => {
  test.use({ viewport: { width: 390, height: 800 } });

  test('every view and every popover is within the screen', async ({ bench, page }) => {
    for (const view of ['Scores', 'Gradient'])
      await expect(page.getByRole('radiogroup').getByText(view)).toBeInViewport({ ratio: 1 });
    for (const opener of [
      'Settings',
      'Keys',
      'Format, label column and split',
      '3 labels',
      'Add lines',
      '3 feature functions',
    ]) {
      await bench.button(opener).click();
      const opened = page.locator('[role="dialog"], [role="menu"]');
      await expect(opened, opener).toBeInViewport({ ratio: 0.99 });
      await page.keyboard.press('Escape');
      await expect(opened, opener).toBeHidden();
    }
  });
});

test("a problem's note leaves the line being typed in sight", async ({ bench, page }) => {
  await bench.editor('Template').fill('# a comment\n'.repeat(30) + 'B\n');
  await page.keyboard.type('U99:%x[0,5]');
  await expect(page.getByRole('button', { name: 'Change to' })).toBeVisible();
  await expect(bench.editor('Template').locator('.cm-line').last()).toBeInViewport({ ratio: 0.7 });
});
