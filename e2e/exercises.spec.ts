import { expect } from '@playwright/test';
import { test } from './workbench';

const KINDS = ['forward', 'backward', 'marginals', 'viterbi', 'paths'];

test.beforeEach(({ bench }) => bench.button('Exercises').click());

test('a student works the forward pass by keyboard, and is helped past a mistake', async ({
  bench,
  page,
}) => {
  const working = page.getByRole('group', { name: 'How to work it out' }).locator('annotation');
  const answer = async (text) => {
    await page.keyboard.press('ControlOrMeta+a');
    await page.keyboard.insertText(text);
    await page.keyboard.press('Enter');
  };
  await bench.editor('α of N at position 1').focus();
  await answer('２');
  await answer('1');
  const third = bench.editor('α of N at position 2');
  await expect(third).toBeFocused();
  await expect(working).not.toContainText('2 \\times 3');

  await answer('seven');
  await expect(page.getByText('write a number')).toBeVisible();
  await answer('7');
  await expect(third).toHaveAttribute('aria-invalid', 'true');
  await expect(working).toContainText('2 \\times 3');
  await expect(working).not.toContainText('14');
  await bench.expectAccessible();
  await bench.button('Show the answer').click();
  await expect(working).toContainText('14');

  for (const text of ['14', '28/2', '112', '210']) await answer(text);
  await expect(page.getByText('6 of 7 right')).toBeVisible();
  await bench.button('Next exercise').click();
  await expect(page.getByText('0 of 7 right')).toBeVisible();
  await bench.field('Exercise seed').fill('1');
  await bench.editor('Z').focus();
  await answer('322');
  await expect(page.getByText('Every blank is right')).toBeVisible();

  await bench.button('中文').click();
  await expect(page.getByText('全部正确')).toBeVisible();
  await bench.button('清除我的作答').click();
  await expect(bench.editor('Z')).toHaveValue('');
});

test('the printed key solves every kind, on a page of its own, and each fits a phone', async ({
  bench,
  page,
}) => {
  await bench.field('Size of exercise').selectOption('large');
  await page.setViewportSize({ width: 390, height: 800 });
  for (const kind of KINDS) {
    await bench.field('Kind of exercise').selectOption(kind);
    await page.emulateMedia({ media: 'print' });
    await expect(bench.button('Train')).toBeHidden();
    const [sheet, key] = await Promise.all(
      [0, 1].map((k) => page.getByRole('article').nth(k).locator('.blank').allTextContents()),
    );
    expect(sheet.join('')).toBe('');
    expect(String(await page.pdf({ format: 'Letter' })).match(/\/Type \/Page\b/g)).toHaveLength(2);
    await page.emulateMedia({ media: 'screen' });

    for (const [k, text] of key.entries()) {
      const control = page.locator('.exercise .blank > *').nth(k);
      await (/\d/.test(text) ? control.fill(text) : control.selectOption({ label: text }));
      await control.blur();
    }
    await expect(page.getByText('Every blank is right')).toBeVisible();
    expect(
      await page.locator('.exercise-scroller').evaluate((box) => box.scrollWidth - box.clientWidth),
      kind,
    ).toBe(0);
    await bench.expectAccessible();
  }
});
