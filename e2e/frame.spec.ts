import { expect } from '@playwright/test';
import { measureFirstScreen } from '../bench/first-screen';
import { test } from './workbench';

const overflowOf = (page) =>
  page.evaluate(() => document.documentElement.scrollWidth - document.documentElement.clientWidth);

for (const locale of ['en-US', 'zh-CN'])
  test(`the trained lattice is on screen within 350 kB (${locale})`, async ({ browser }) => {
    const { untilLattice, untilIdle } = await measureFirstScreen(browser, process.env.PAGE_URL, locale);
    expect(untilLattice.gzip).toBeGreaterThan(100_000);
    expect(untilLattice.gzip).toBeLessThanOrEqual(350_000);
    expect(untilIdle.files).toBeGreaterThan(untilLattice.files);
  });

test('the panels stay where they are when the editors, charts and formulas arrive', async ({ page }) => {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route(/(DataPanel|TemplatePanel|Curves|Formula)-.*\.js/, (route) =>
    released.then(() => route.continue()),
  );
  await page.goto(process.env.PAGE_URL);
  await expect(page.getByRole('status')).toContainText('Stopped');
  await expect(page.getByRole('grid')).toBeVisible();
  await expect(page.locator('.text-preview').first()).toContainText('北 N B');
  const boxes = () =>
    page
      .locator('.panel:visible, [role="grid"]')
      .evaluateAll((all) => all.map((one) => one.getBoundingClientRect().toJSON()));
  const before = await boxes();
  release();
  await expect(page.locator('.cm-editor')).toHaveCount(3);
  await expect(page.locator('.katex').first()).toBeVisible();
  await expect(page.locator('.curve').first()).toBeVisible();
  expect(await boxes()).toEqual(before);
});

for (const [width, height] of [
  [390, 844],
  [768, 1024],
  [1024, 768],
  [1280, 720],
  [1920, 1080],
])
  test(`at ${width} wide, no panel or dialog scrolls the page sideways`, async ({ bench, page }) => {
    await page.setViewportSize({ width, height });
    for (const tab of await page.getByRole('navigation', { name: 'Panels' }).getByRole('button').all()) {
      await tab.click();
      await expect(page.locator('.lower > section')).toBeVisible();
      expect(await overflowOf(page), await tab.textContent()).toBe(0);
    }
    await bench.button('Lattice').click();
    await bench.expectAccessible();
    for (const name of ['Share', 'Projects and examples']) {
      await bench.button(name).click();
      await expect(page.getByRole('dialog').getByRole('textbox').first()).toBeVisible();
      expect(await page.getByRole('dialog').evaluate((box) => box.scrollWidth - box.clientWidth)).toBe(0);
      await bench.expectAccessible();
      await page.keyboard.press('Escape');
      await expect(bench.button(name)).toBeFocused();
    }
  });

test("nothing in the header overlaps, even with a link's buttons", async ({ bench, page }) => {
  await bench.button('Share').click();
  const address = await bench.field('Link').inputValue();
  await page.keyboard.press('Escape');
  await page.goto(address);
  await expect(bench.button('Back to my work')).toBeVisible();
  const spilling = () =>
    page
      .locator('.header, .header > div, .panel-tabs')
      .evaluateAll((all) =>
        all.filter((one) => one.scrollWidth > one.clientWidth).map((one) => one.className),
      );
  for (const width of [390, 768, 900, 1024, 1180, 1280]) {
    await page.setViewportSize({ width, height: 720 });
    await expect.poll(spilling, `at ${width}`).toEqual([]);
  }
  await bench.button('Presentation mode').click();
  await expect.poll(spilling).toEqual([]);
});

test('presentation mode enlarges the type, and a projector still shows the whole lattice panel', async ({
  bench,
  page,
}) => {
  const size = () => bench.button('Lattice').evaluate((tab) => parseFloat(getComputedStyle(tab).fontSize));
  const usual = await size();
  await bench.button('Presentation mode').click();
  expect(await size()).toBeCloseTo(1.25 * usual);
  expect(await overflowOf(page)).toBe(0);
  await expect(page.getByRole('region', { name: 'Inspector' })).toBeInViewport({ ratio: 0.99 });
  await bench.expectAccessible();
  await bench.button('Presentation mode').click();
  expect(await size()).toBe(usual);
});

test('the first stop of the keyboard skips to the panels', async ({ bench, page }) => {
  await page.keyboard.press('Tab');
  await expect(bench.button('Skip to the panels')).toBeInViewport();
  await page.keyboard.press('Enter');
  await expect(bench.button('Lattice')).toBeFocused();
  await page.keyboard.press('Tab');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('region', { name: 'Evaluation', exact: true })).toBeVisible();
});
