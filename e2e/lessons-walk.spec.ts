import AxeBuilder from '@axe-core/playwright';
import { expect, test } from '@playwright/test';
import { readFileSync } from 'node:fs';
import { parse } from 'yaml';
import { Reader } from './lesson-reader';

const read = (file) => parse(readFileSync(`public/lessons/${file}`, 'utf8'), { merge: true });

const [RISES, STAYS, FALLS, YES, NO] = [0, 1, 2, 0, 1];
const marginalLessOne = async (reader) =>
  `${await reader.question.locator('.live').first().textContent()} - 1`;

// Worked out from the theory, apart from the engine. Text is typed; a number is a choice.
const ANSWERS = {
  'fields.yaml': ['3^5', 1, FALLS, STAYS, '4', '2*5', STAYS],
  'templates.yaml': [1, '15', '1+2', '36', '24', 0, 0],
  'paths.yaml': ['2*3*3', '30/250', FALLS, NO, STAYS, '2^12'],
  'forward-backward.yaml': ['2*6+1*2', '250', '10+1', '14*11/250', NO, NO, '1000+log(2)'],
  'viterbi.yaml': [1, '2+2+1', 1, '0', NO, NO],
  'likelihood.yaml': ['5*log(3)', '2', '3/3', '2/3', '0.5', 1],
  'optimisers.yaml': [YES, NO, 1, '0', 1, 1, 2],
  'penalties.yaml': [RISES, '1/20', '0', RISES, 2, NO],
  'relatives.yaml': [NO, undefined, 1, FALLS, '1', 0, RISES, NO],
  'networks.yaml': [STAYS, FALLS, marginalLessOne, 0, RISES],
};

const wrongFor = (right) => (typeof right === 'number' ? +(right === 0) : `${right} + 1`);

/** A broken claim shows as `.drift`, so this also checks the text against the engine. */
async function expectSound({ page, panel }: Reader, lit) {
  const { faults, text } = await panel.evaluate((element) => ({
    faults: Array.from(
      element.querySelectorAll('.problem, .drift, [data-unfilled], .katex-error'),
      ({ outerHTML }) => outerHTML,
    ),
    text: element.innerText,
  }));
  expect(faults).toEqual([]);
  expect(text).not.toMatch(/\{\{|\*\*|[\uE000$]|NaN|undefined/);
  expect(lit).toBeDefined();
  const isLitOnScreen = (name) => {
    const control = document.querySelector(`[data-control='${name}']`);
    const box = control?.getBoundingClientRect();
    return (
      box?.height > 0 &&
      box.top >= 0 &&
      box.top < innerHeight &&
      getComputedStyle(control).outline.includes('solid 3px')
    );
  };
  for (const name of [lit].flat()) await page.waitForFunction(isLitOnScreen, name, { timeout: 20_000 });
}

for (const [parity, [language, locale]] of [
  ['en', 'en-GB'],
  ['zh', 'zh-CN'],
].entries()) {
  test.describe(language, () => {
    test.use({ locale });

    // Each question is answered rightly in one language and wrongly in the other.
    test('every lesson can be walked to its end', async ({ page }) => {
      test.slow();
      const faults = [];
      page.on('pageerror', (error) => faults.push(error.message));
      page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
      const reader = new Reader(page);
      const expectAccessible = async (part) =>
        expect((await new AxeBuilder({ page }).include(part).analyze()).violations).toEqual([]);
      const { lessons } = read('index.yaml');
      expect(Object.keys(ANSWERS)).toEqual(lessons);
      await page.goto(process.env.PAGE_URL);
      await reader.open();
      await reader.entries.first().getByRole('button').click();

      for (const [number, file] of lessons.entries()) {
        for (const [index, { title, setup, question }] of read(file).steps.entries()) {
          await test.step(`${file}, step ${index + 1}`, async () => {
            await reader.at(title[language]);
            await expectSound(reader, setup.light);
            if (number === 0 && index < 2) await expectAccessible('body');
            if (question) {
              const known = ANSWERS[file][index];
              const right = typeof known === 'function' ? await known(reader) : known;
              const isRight = index % 2 === parity;
              expect(await reader.answer(isRight ? right : wrongFor(right))).toBe(
                isRight ? 'right' : 'wrong',
              );
              await expectSound(reader, question.see?.light ?? setup.light);
            }
            if (index === 2) await expectAccessible('.lesson');
            await reader.next.click();
          });
        }
      }
      await expect(reader.entries.locator('[data-done=true]')).toHaveCount(lessons.length);
      await expectAccessible('body');
      expect(faults).toEqual([]);
    });
  });
}
