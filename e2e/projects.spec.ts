import { expect } from '@playwright/test';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { asText, syntheticSequences } from '../test/support/jobs';
import { readProjectFile } from '../web/ui/project/file';
import { test, Workbench } from './workbench';

const MINE = 'my n X\nwords v Y\n';

test('text survives a reload in mid-training, and an example never replaces it', async ({ bench, page }) => {
  await bench.field('Slow').check();
  await bench
    .editor('Training data')
    .fill(MINE + asText(syntheticSequences({ count: 200, length: 9, labelCount: 5 })));
  await bench.button('Train').click();
  await expect(bench.status).toContainText('Running');
  await page.reload();
  await expect(bench.grid).toContainText('words');

  await bench.example('Five characters');
  await expect(bench.editor('Training data')).toContainText('北 N B');
  await bench.editor('Training data').press('ControlOrMeta+z');
  await expect(bench.editor('Training data')).toContainText('北 N B');
  await bench.example(/^北京欢迎你.*\d:\d\d/);
  await expect(bench.editor('Training data')).toContainText('words v Y');
});

test("two tabs that edit one project keep both tabs' work", async ({ bench, page, context }) => {
  const other = new Workbench(await context.newPage());
  await other.open();
  await bench.train(MINE);
  await other.editor('Training data').fill('their n X\nwords v Y\n');
  await expect(other.page.getByRole('alert')).toContainText('Another tab');
  await Promise.all([page.reload(), other.page.reload()]);
  await expect(bench.editor('Training data')).toContainText('my n X');
  await expect(other.editor('Training data')).toContainText('their n X');
});

for (const isDeletedFirst of [true, false])
  test(`a run keeps its test data if another tab deletes its own runs ${isDeletedFirst ? 'before' : 'after'}`, async ({
    bench,
    page,
    context,
  }) => {
    await bench.example('English parts of speech');
    const other = new Workbench(await context.newPage());
    await other.open();
    async function deleteRun() {
      await other.button('Runs').click();
      await other.button('Actions for run 1').click();
      await other.page.getByRole('menuitem', { name: 'Delete it' }).click();
      await expect(other.button('Actions for run 1')).toBeHidden();
    }
    if (isDeletedFirst) await deleteRun();
    await bench.field('C').fill('3');
    await bench.train();
    if (!isDeletedFirst) await deleteRun();
    // With no template, opening it adds no run that would put the test data back.
    await bench.editor('Template').fill('');
    await bench.button('Projects and examples').click();
    await page.reload();
    await bench.button('Projects and examples').click();
    const { bytes } = await bench.downloaded(() => bench.button('Export project').click());
    expect(readProjectFile(String(bytes))).toMatchObject({
      runs: [{ options: { cost: 3 } }],
      testSets: [{}],
    });
  });

test('a project exports and imports, and a damaged or newer file changes nothing', async ({
  bench,
  page,
}) => {
  await bench.train(MINE);
  await bench.button('Projects and examples').click();
  await expect(page.getByRole('dialog')).toHaveCSS('opacity', '1');
  await bench.expectAccessible();
  const exported = String((await bench.downloaded(() => bench.button('Export project').click())).bytes);
  for (const [text, message] of [
    [exported.slice(0, -9), 'cut short'],
    [exported.replace('"version":1', '"version":9'), 'newer'],
  ]) {
    await bench.upload('project', 'bad.json', text);
    await expect(page.getByRole('alert')).toContainText(message);
    await expect(page.locator('.cm-content').first()).toContainText('my n X');
  }
  await bench.upload('project', 'test/fixtures/project-v1.crf.json');
  await bench.button('Runs').click();
  await expect(bench.table('Runs').getByRole('rowheader')).toHaveCount(2);
  await bench.button('Projects and examples').click();
  await bench.upload('project', 'mine.json', exported);
  await expect(bench.editor('Training data')).toContainText('my n X');
});

test('a full store is reported, and the report goes when it has room again', async ({ bench, page }) => {
  await page.evaluate(() => {
    const { put } = IDBObjectStore.prototype;
    globalThis.freeSpace = () => (IDBObjectStore.prototype.put = put);
    IDBObjectStore.prototype.put = () => {
      throw new DOMException('full', 'QuotaExceededError');
    };
  });
  await bench.train(MINE);
  await expect(page.getByRole('alert')).toContainText('storage is full');
  await page.evaluate(() => globalThis.freeSpace());
  await bench.train(undefined, 'U0:%x[0,0]');
  await expect(page.getByRole('alert')).toBeHidden();
  await page.reload();
  await expect(bench.editor('Training data')).toContainText('my n X');
});

test('with no store the page says so, works, and keeps text while an example is open', async ({ page }) => {
  await page.addInitScript(() => Object.defineProperty(globalThis, 'indexedDB', { value: undefined }));
  const bench = new Workbench(page);
  await bench.open();
  await expect(page.getByRole('alert')).toContainText('storage is unavailable');
  await bench.train(MINE);
  await bench.example('Address fields');
  await bench.example('not saved');
  await expect(bench.editor('Training data')).toContainText('my n X');
});

test('the gallery loads a corpus only when clicked, and says when it is offline', async ({ bench, page }) => {
  const words = readFileSync('public/examples/segmentation/test.txt', 'utf8').trim().split('\n');
  const treebank = words
    .map(
      (line) =>
        `# text\n${line
          .split(' ')
          .map((word, k) => `${k + 1}\t${word}\t_\tX\t_\t_\t0\tdep\t_\t_\n`)
          .join('')}\n`,
    )
    .join('');
  const asked = [];
  const server = createServer((request, response) => {
    asked.push(request.url);
    response.setHeader('Access-Control-Allow-Origin', '*').end(treebank);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  let isOffline = true;
  bench.mayDownload = true;
  await page.route('https://raw.githubusercontent.com/**', async (route) => {
    if (isOffline) return route.abort('internetdisconnected');
    return route.fulfill({
      response: await route.fetch({
        url: `http://127.0.0.1:${server.address().port}${new URL(route.request().url()).pathname}`,
      }),
    });
  });

  await bench.button('Projects and examples').click();
  await expect(page.getByRole('link', { name: 'Peng Qi and Koichi Yasuoka; CC BY-SA 4.0' })).toBeVisible();
  await page.getByRole('button', { name: 'UD Chinese GSDSimp' }).click();
  await expect(page.getByRole('alert')).toContainText('offline');
  isOffline = false;
  await page.getByRole('button', { name: 'UD Chinese GSDSimp' }).click();
  await expect(bench.field('Summary of the data')).toContainText(`110 sentences, 1,645 tokens, 4 labels`);
  expect(asked.toSorted()[1]).toBe(
    '/UniversalDependencies/UD_Chinese-GSDSimp/eb3aed31ebb170897405ee5cd1db83a1a0b11864/zh_gsdsimp-ud-train.conllu',
  );
  server.close();
});
