import { expect } from '@playwright/test';
import { readFileSync } from 'node:fs';
import { loadPatterns } from '../web/engine/features/patterns';
import { readModel } from '../web/engine/model/read';
import { test } from './workbench';

const cases = JSON.parse(readFileSync('test/fixtures/cases.json', 'utf8'));

function conllu(part) {
  const row = (word, k) => `${k + 1}\t${word.split('/')[0]}\t_\t${word.split('/')[1]}\t_\t_\t0\tdep\t_\t_\n`;
  const sentences = readFileSync(`public/examples/part-of-speech/${part}.txt`, 'utf8').trim().split('\n');
  return sentences.map((line, s) => `# sent_id = ${s}\n${line.split(' ').map(row).join('')}\n`).join('');
}

test('from a CoNLL-U file through two templates and their comparison to a model, with a reload between', async ({
  bench,
  page,
}) => {
  await bench.upload('data', 'train.conllu', conllu('train'));
  await bench.upload('test', 'test.conllu', conllu('test'));
  await expect(page.getByText('CoNLL-U: columns 0 FORM, 1 LEMMA; labels from UPOS')).toBeVisible();
  await bench.train(undefined, 'U0:%x[0,0]\nB\n');
  await bench.button('Runs').click();
  await expect(bench.table('Runs').getByRole('row').nth(1)).toContainText('2 lines');

  await page.reload();
  await bench.stopped();
  await bench.button('Add lines').click();
  await page.getByRole('menuitem', { name: 'Suffixes' }).click();
  await bench.button('Runs').click();
  await expect(bench.table('Runs').getByRole('row').nth(1)).toContainText('5 lines');
  await expect(page.getByRole('note')).toContainText(/^\+\d.*accuracy for B. B is really better/);
  await expect(page.getByRole('group', { name: 'Template diff' })).toContainText('+ U03:%M[0,0,".?.?.?$"]');
  await expect(
    page.getByRole('figure', { name: 'Objective by iteration' }).locator('.recharts-line-curve'),
  ).toHaveCount(2);
  await bench.expectAccessible();

  const word = await bench.table('Tokens fixed').locator('b').first().textContent();
  await bench.table('Tokens fixed').getByRole('button').first().click();
  await expect(bench.grid.getByRole('gridcell', { selected: true })).toHaveAccessibleName(
    new RegExp(`^${word}, .*gold path`),
  );

  await loadPatterns();
  const model = readModel((await bench.downloaded(() => bench.button('Download model').click())).bytes);
  expect(model.templates).toHaveLength(5);
  await expect(page.getByRole('alert')).toContainText('CRF++ cannot use this model');
});

test('every awkward input gives its counts, or its refusal', async ({ bench, page }) => {
  for (const { name, data, hex, file = 'train.txt', template, flags = [], expect: expected } of cases) {
    await test.step(name, async () => {
      const flag = (option) => (flags.includes(option) ? flags[flags.indexOf(option) + 1] : undefined);
      await page.getByRole('spinbutton', { name: 'C', exact: true }).fill(flag('-c') ?? '1');
      if (flag('-f') || name === 'template reads the label column') {
        await bench.button('Settings').click();
        await page.getByLabel('Frequency cut-off').fill(flag('-f') ?? '1');
        await page.keyboard.press('Escape');
      }
      await bench.upload('template', 'template', template);
      await bench.upload('data', file, hex ? Buffer.from(hex, 'hex') : data);
      if (hex) {
        await expect(page.getByRole('dialog')).toContainText('not valid UTF-8');
        if (expected.refusal) await bench.button('Close').click();
        else
          await bench
            .field('Encoding')
            .selectOption(flag('--encoding'))
            .then(() => bench.button('Open').click());
        await expect(page.getByRole('dialog')).toBeHidden();
        if (expected.refusal) return;
      }
      await bench.button('Train').click();
      if (expected.refusal)
        return expect(
          page.getByRole('alert').filter({ hasText: new RegExp(expected.refusal, 'i') }),
        ).toBeVisible();
      await bench.stopped();
      await expect(bench.status).toContainText(` ${expected.weights} weights`);
      await expect(bench.field('Summary of the data')).toContainText(
        new RegExp(`^${expected.sentences} sentences?, ${expected.tokens} tokens`),
      );
    });
  }
});

test('bad rows and warnings lead to their lines, and the label column can be chosen', async ({
  bench,
  page,
}) => {
  await bench.editor('Training data').fill('a n O\nb O\nc n O\nd O\ne v 0');
  await bench.button('Line 4').click();
  await page.keyboard.type('d v O\n');
  await expect(bench.editor('Training data')).toContainText('c n Od v Od O');
  await bench.editor('Training data').fill('a n O\nb n O\nc v 0');
  await bench.button('1 warning').click();
  await expect(page.getByRole('dialog')).toContainText('"0" (1 token) looks like "O"');
  await page.keyboard.press('Escape');
  await bench.button('Format, label column and split').click();
  await bench.field('Label column').selectOption('Column 1');
  await expect(bench.grid.getByRole('rowheader')).toHaveText(['n', 'v']);
  await bench.button('Rewrite the text as columns').click();
  await expect(bench.editor('Training data')).toContainText('c\t0\tv');
});

test('the template editor completes, counts, lights the cells it reads, offers a fix and retrains', async ({
  bench,
  page,
}) => {
  await expect(page.locator('.size-gutter span')).toHaveText(['5 → 15', '2 → 6', '1 → 9']);
  await bench.editor('Template').press('ControlOrMeta+End');
  await page.keyboard.type('U3:%');
  await page.getByRole('option', { name: 'the cell' }).click();
  await page.keyboard.type('-1');
  await page.keyboard.press('End');
  await page.keyboard.type('/%x[1,1');
  await expect(page.locator('.cm-lintRange-error')).toHaveText('%x[1,1');
  await bench.button('Change to %x[1,1]').click();
  await expect(bench.status).toContainText('45 weights');
  await page.mouse.move(640, 5);
  await expect(page.locator('.mark-read')).toHaveText(['北', 'V']);
  await expect(page.locator('.line-note')).toContainText('U3:北/V, with 3 feature functions');
});

test('scores, confusions, errors, weights and tagging', async ({ bench, page }) => {
  await bench.example('Named entities');
  await bench.button('Evaluate').click();
  await expect(bench.table('Accuracy')).toContainText('Always O');
  const tagged = String((await bench.downloaded(() => bench.button('Download tagged').click())).bytes);
  const wrong = tagged
    .split('\n')
    .map((row) => row.split('\t'))
    .filter(([, gold, predicted]) => gold === 'B-PER' && predicted === 'O');
  await bench.button(`gold B-PER, predicted O: ${wrong.length}`).click();
  await expect(bench.table('Errors').getByRole('button')).toHaveCount(wrong.length);
  const confidences = (await bench.table('Errors').locator('tbody td:last-child').allTextContents()).map(
    Number,
  );
  expect(confidences).toEqual(confidences.toSorted((a, b) => b - a));
  expect(String((await bench.downloaded(() => bench.button('CSV').click())).bytes)).toContain(
    '"span F1, strict",PER,',
  );
  await bench.expectAccessible();
  await bench.table('Errors').getByRole('button').first().click();
  await expect(bench.grid.getByRole('gridcell', { selected: true })).toHaveText(
    new RegExp(`^O${String(confidences[0]).slice(0, 3)}`),
  );

  await bench.button('Weights').click();
  await expect(bench.table('Transition matrix').getByRole('rowheader')).toHaveText([
    'O',
    'B-LOC',
    'I-LOC',
    'B-ORG',
    'I-ORG',
    'B-PER',
    'I-PER',
  ]);
  await bench.field('Features for').selectOption('B-LOC');
  await bench.field('Search the feature strings').fill('jakarta');
  await expect(bench.table('Most for').getByRole('rowheader')).toHaveText(['U00:Jakarta']);
  await bench.expectAccessible();

  await bench.button('Tag').click();
  await bench.editor('Text to tag').fill('The summit\nin Jakarta ended');
  await expect(page.getByRole('group', { name: 'Tagged' }).getByRole('button')).toHaveCount(5);
  const shown = await page.getByRole('group', { name: 'Tagged' }).getByRole('button').allTextContents();
  const saved = String((await bench.downloaded(() => bench.button('Download tagged').click())).bytes);
  expect(saved.replaceAll('\t', '').split('\n')).toEqual([
    ...shown.slice(0, 2),
    '',
    ...shown.slice(2),
    '',
    '',
  ]);
  expect(shown[3]).toBe('JakartaB-LOC');
});

test('each experiment runs with one click, and can be stopped', async ({ bench, page }) => {
  await bench.example('Chinese word segmentation');
  for (const [name, rows] of Object.entries({
    'Worth of each line': 3,
    'Cross-validation': 5,
    'Learning curve': 7,
    'Penalty sweep': 9,
  })) {
    await bench.experiment(name);
    await expect(bench.table('Results').getByRole('rowheader')).toHaveCount(rows);
  }
  await bench.field('Norm to sweep').selectOption('L1');
  await bench.experiment('Penalty sweep');
  await expect(page.getByRole('figure', { name: 'Non-zero weights' })).toBeVisible();
  await bench.expectAccessible();
  await page.getByRole('button', { name: /^Use C/ }).click();
  await expect(bench.field('Penalty')).toHaveValue('l1');

  await bench.choose('Suggest lines');
  await bench.button('Start').click();
  await bench.button('Stop').click();
  await expect(page.getByText('Stopped early')).toBeVisible();
  await bench.experiment('Suggest lines');
  await bench.button('Add all').click();
  await expect(bench.editor('Template')).toContainText('U01:%x[');
});
