import { expect } from '@playwright/test';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { asText, syntheticSequences } from '../test/support/jobs';
import { readBinaryModel } from '../web/engine/model/binary-format';
import { decodeLink, encodeLink } from '../web/ui/links/codec';
import { test as base, Workbench } from './workbench';

// Made by the page. It must show these numbers in every later release, so it is never regenerated.
const VERSION_1 = JSON.parse(readFileSync('test/fixtures/link-v1.json', 'utf8'));

const test = base.extend({
  /** Opens an address in a browser that has never seen the page. */
  clean: async ({ browser }, provide) => {
    const contexts = [];
    const faults = [];
    await provide(async (address, prepare) => {
      const context = await browser.newContext();
      contexts.push(context);
      const page = await context.newPage();
      page.on('pageerror', (error) => faults.push(error.message));
      await prepare?.(page);
      await page.goto(address);
      return new Workbench(page);
    });
    await Promise.all(contexts.map((context) => context.close()));
    expect(faults).toEqual([]);
  },
  /** Another host, which serves what it is given and notes the requests. */
  site: async ({ browserName: _ }, provide) => {
    const site = { files: {}, requests: [] };
    const server = createServer((request, response) => {
      site.requests.push(request);
      const file = site.files[request.url];
      response.writeHead(file ? 200 : 404, {
        'access-control-allow-origin': '*',
        'content-type': request.url.endsWith('.html') ? 'text/html; charset=utf-8' : 'application/json',
      });
      response.end(file);
    });
    await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
    await provide(Object.assign(site, { url: `http://localhost:${server.address().port}` }));
    server.closeAllConnections();
    server.close();
  },
});

const addressOf = (code) => `${process.env.PAGE_URL}#link=${code}`;
const codeOf = (address) => address.split('link=')[1];

async function share(bench, field = 'Link') {
  await bench.button('Share').click();
  const text = await bench.field(field).inputValue();
  await bench.page.keyboard.press('Escape');
  await expect(bench.page.getByRole('dialog')).toBeHidden();
  return text;
}

/** Every cell as it is spoken, with its full number, and the words under the lattice. */
const screenOf = async ({ grid, caption }) => ({
  cells: await grid.getByRole('gridcell').evaluateAll((cells) => cells.map((cell) => cell.ariaLabel)),
  selected: await grid
    .locator('[aria-selected="true"]')
    .evaluateAll((cells) => cells.map((cell) => cell.ariaLabel)),
  caption: await caption.allTextContents(),
});

async function expectSameScreen(clean, bench, change = (link) => link) {
  const address = await share(bench);
  const screen = await screenOf(bench);
  expect(screen.cells.length).toBeGreaterThan(3);
  const other = await clean(addressOf(encodeLink(change(decodeLink(codeOf(address))))));
  await expect.poll(() => screenOf(other)).toEqual(screen);
  return other;
}

const storedNames = (page) =>
  page.evaluate(
    () =>
      new Promise((resolve) => {
        const opening = indexedDB.open('crf-workbench');
        opening.addEventListener('success', () => {
          const all = opening.result.transaction('entries').objectStore('entries').getAll();
          all.addEventListener('success', () => resolve(all.result.map(({ name }) => name).toSorted()));
        });
      }),
  );

/** As if a later release trained to other weights. */
const withOtherTraining = (link) => ({
  ...link,
  project: { ...link.project, options: { ...link.project.options, cost: 7 } },
});

test('a clean browser shows the same numbers at the same step, with edits and pins', async ({
  bench,
  clean,
  page,
}) => {
  await bench.field('Weight of U01:京 for E').fill('1.25');
  await bench.cell(4, 'B').click();
  await bench.button('Ban').click();
  await bench.choose('Alpha');
  await bench.choose('Log');
  await bench.cell(3, 'M').click();
  await page.locator('.player input[type="range"]').fill('8');
  const other = await expectSameScreen(clean, bench);
  await expect(other.page.locator('.player input[type="range"]')).toHaveValue('8');
  expect(await other.objective()).toBe(await bench.objective());
  await expect(other.page.getByRole('alert')).toBeHidden();
  await other.expectAccessible();
});

test('version 1 links show the numbers that they were made with', async ({ clean }) => {
  for (const { code, cells } of VERSION_1) {
    const other = await clean(addressOf(code));
    for (const [position, label, value] of cells) await other.expectValue(position, label, value, 6);
  }
});

test('a paused run opens paused, and goes on alike', async ({ bench, clean }) => {
  await bench.field('Optimiser').selectOption('gd');
  await bench.field('C').fill('100');
  await bench.train();
  await bench.button('Step from 0').click();
  for (const iteration of [0, 1]) {
    await expect(bench.status).toContainText(new RegExp(`Iteration ${iteration},.*Paused`));
    await bench.button('Step').click();
  }
  await expect(bench.status).toContainText(/Iteration 2,.*Paused/);
  const other = await expectSameScreen(clean, bench);
  for (const each of [bench, other]) {
    await each.button('Step').click();
    await expect(each.status).toContainText(/Iteration 3,.*Paused/);
  }
  expect(await other.objective()).toBe(await bench.objective());
});

test('a past iteration keeps its numbers, even where training goes otherwise', async ({
  bench,
  clean,
  page,
}) => {
  await bench.field('Iteration shown, on the objective curve').fill('1');
  await expect(page.getByText('At iteration 1')).toBeVisible();
  await expect((await expectSameScreen(clean, bench)).page.getByText('At iteration 1')).toBeVisible();
  await expectSameScreen(clean, bench, withOtherTraining);
});

test("a larger model's link holds the sentence's weights, and edits made in other sentences", async ({
  bench,
  clean,
  page,
}) => {
  await bench.example('English parts of speech');
  const weight = (each) => each.page.getByLabel(/^Weight of U/).first();
  await weight(bench).fill('9');
  await bench.button('Next sentence').click();
  await expect(weight(bench)).not.toHaveValue('9');
  expect(decodeLink(codeOf(await share(bench))).model).toBeUndefined();
  await expect((await expectSameScreen(clean, bench)).page.getByRole('alert')).toBeHidden();

  const other = await expectSameScreen(clean, bench, withOtherTraining);
  await expect(other.page.getByRole('alert')).toContainText("this sentence has the link's own");
  await other.button('Previous sentence').click();
  await bench.button('Previous sentence').click();
  await expect(weight(bench)).toHaveValue('9');
  await expect(other.field(await weight(bench).getAttribute('aria-label'))).toHaveValue('9');

  await bench.button('Evaluate').click();
  const scores = (each) => each.page.locator('.lower table').first();
  await expect(page.locator('.panes[aria-busy="true"]')).toBeHidden();
  const link = withOtherTraining(decodeLink(codeOf(await share(bench))));
  const evaluated = await clean(addressOf(encodeLink(link)));
  await expect(scores(evaluated)).toHaveText(await scores(bench).textContent());
  await expect(evaluated.status).toContainText('Opened the model as it was trained');
});

test('a hand-made model goes in the link', async ({ bench, clean, page }) => {
  await bench.button('More model actions').click();
  await page.getByRole('menuitem', { name: 'by hand' }).click();
  await bench.choose('Potentials (multiplied)');
  await bench.field('Edges: X, X').fill('0');
  await bench.field('Edges: Y, X').fill('6');
  await bench.button('Show its lattice').click();
  await expect(bench.grid.getByRole('columnheader').first()).toContainText('a');
  await expectSameScreen(clean, bench);
});

test('a model without features goes in the link', async ({ bench, clean }) => {
  await bench.field('Model').selectOption('bilstm-crf');
  await bench.train();
  await expectSameScreen(clean, bench, (link) => ({
    ...link,
    project: { ...link.project, options: { ...link.project.options, seed: 99 } },
  }));
});

test('a template that has changed since the run opens beside the earlier model', async ({ bench, clean }) => {
  await bench.editor('Template').fill('U00:%x[0,9]\n');
  const other = await expectSameScreen(clean, bench);
  await expect(other.editor('Template')).toContainText('%x[0,9]');
  await expect(other.button('Keep a copy')).toBeVisible();
});

test('removed data goes in a link only if the model needs it, and then with a warning', async ({
  bench,
  page,
}) => {
  await bench.train('secret X\nwords Y\n', 'U0:%x[0,0]\n');
  await bench.field('Slow').check();
  await bench.editor('Training data').fill('public X\nwords Y\n');
  await bench.button('Share').click();
  await expect(page.getByRole('dialog')).toContainText('text that you have since removed');
  await page.keyboard.press('Escape');

  await bench.button('More model actions').click();
  await page.getByRole('menuitem', { name: 'by hand' }).click();
  await bench.button('Show its lattice').click();
  await expect(bench.status).toContainText('Opened');
  await bench.editor('Training data').fill('other X\nwords Y\n');
  expect(JSON.stringify(decodeLink(codeOf(await share(bench))))).not.toMatch(/secret|public/);
});

test("a link without the sender's weights or opened model says so", async ({ bench, clean }) => {
  const { model: _, scene, ...link } = decodeLink(codeOf(await share(bench)));
  const opened = { name: 'large.model', hasData: true };
  const other = await clean(addressOf(encodeLink({ ...link, scene })));
  await expect(other.page.getByRole('alert')).toContainText('holds no weights');
  await other.page.goto(addressOf(encodeLink({ ...link, scene: { ...scene, run: undefined, opened } })));
  await expect(other.page.getByRole('alert')).toContainText('large.model, did not fit');
});

test('an exercise goes without the data', async ({ bench, clean, page }) => {
  await bench.button('Exercises').click();
  await page.getByLabel('Exercise seed').fill('4711');
  const address = await share(bench);
  expect(decodeLink(codeOf(address))).toEqual({ exercise: expect.objectContaining({ seed: 4711 }) });
  const other = await clean(address);
  await expect(other.page.getByLabel('Exercise seed')).toHaveValue('4711');
});

test("a link opened in the student's tab leaves their work alone, and keeps their edits to it", async ({
  bench,
  page,
}) => {
  const address = await share(bench);
  await bench.train('mine X\nyours Y\n', 'U0:%x[0,0]\n');
  await page
    .getByLabel(/^Weight of U/)
    .first()
    .fill('4');
  const own = await screenOf(bench);

  await page.goto(address);
  await expect(bench.editor('Training data')).toContainText('北 N B');
  await bench.stopped();
  expect(await storedNames(page)).toEqual(['北京欢迎你']);
  await bench.button('Back to my work').click();
  await expect(bench.editor('Training data')).toContainText('mine X');
  await expect.poll(() => screenOf(bench)).toEqual(own);
  expect(page.url()).not.toContain('#');

  await page.goto(address);
  await page.reload();
  await expect(bench.button('Keep a copy')).toBeVisible();
  await bench.editor('Test data').fill('北 N B\n');
  await expect.poll(() => storedNames(page)).toEqual(['北京欢迎你', '北京欢迎你 (my copy)']);
  await page.reload();
  await expect(bench.editor('Test data')).toContainText('北 N B');
  await bench.button('Projects and examples').click();
  await page
    .getByRole('dialog')
    .getByRole('button', { name: /^北京欢迎你(?! Five)/ })
    .last()
    .click();
  await expect(bench.editor('Training data')).toContainText('mine X');
});

test('a warm-started model comes back as it was after a link', async ({ bench, page }) => {
  const template = 'U0:%x[0,0]\nU1:%x[-1,0]\nU2:%x[0,0]/%x[1,0]\nU3:%x[1,1]\nB\n';
  const address = await share(bench);
  await bench.upload(
    'data',
    'train.txt',
    asText(syntheticSequences({ count: 2000, length: 14, labelCount: 44 })),
  );
  await expect(page.getByText('2,000 sentences')).toBeVisible();
  await bench.train(undefined, `${template}U4:%x[-2,0]`);
  // It trains by itself. Pressing Train after that would start from zero.
  await bench.editor('Template').fill(template);
  await expect(bench.status).toContainText(/last run.*Stopped/);
  async function weights() {
    const { bytes } = await bench.downloaded(() => bench.button('Download model').click());
    return Buffer.from(readBinaryModel(bytes, 'utf-8').weights.slice().buffer);
  }
  const own = await weights();
  await page.goto(address);
  await bench.button('Back to my work').click();
  await expect(bench.status).toContainText('Opened the model as it was trained');
  expect((await weights()).equals(own)).toBe(true);
});

test('what is typed while the project is being saved for a link is saved too', async ({ bench, page }) => {
  const address = await share(bench);
  // Edits to so large a text are saved after a pause, so it is the link that sets the save off.
  await bench.upload('data', 'large.txt', `${'w'.repeat(200)} N X\n\n`.repeat(3000));
  await expect(page.getByText('3,000 tokens')).toBeVisible();
  // A transaction that is kept busy holds back every save, as a slow disk does.
  await page.evaluate(() => {
    const opening = indexedDB.open('crf-workbench');
    opening.addEventListener('success', () => {
      const entries = opening.result.transaction('entries', 'readwrite').objectStore('entries');
      const hold = () => window.isFree || entries.count().addEventListener('success', hold);
      hold();
    });
  });
  await bench.editor('Training data').pressSequentially('first');
  await page.goto(address);
  await bench.editor('Training data').pressSequentially('andlast', { delay: 100 });
  await page.evaluate(() => (window.isFree = true));
  await bench.button('Back to my work').click();
  await expect(bench.editor('Training data')).toContainText('firstandlast');
});

test('a bad link says why, and the page goes on', async ({ bench, clean, page }) => {
  const address = await share(bench);
  const other = await clean(address.slice(0, -40));
  await expect(other.page.getByRole('alert')).toContainText('cut short');
  await expect(other.grid).toBeVisible();
  await page.goto(address.replace('link=1', 'link=2'));
  await expect(page.getByRole('alert')).toContainText('newer CRF Workbench');
  await page.goto(`${process.env.PAGE_URL}#project=data:,x`);
  await expect(page.getByRole('alert')).toContainText('must start with https://');
  await bench.expectAccessible();
});

test('large data goes as a file, which another host gives only after the user agrees', async ({
  bench,
  clean,
  page,
  site,
}) => {
  const rows = Array.from(
    { length: 9000 },
    (_, k) => `w${k % 50} ${'x'.repeat(230)} ${k % 3 ? 'A' : 'B'}\n${k % 5 === 4 ? '\n' : ''}`,
  );
  await bench.upload('data', 'large.txt', rows.join(''));
  await expect(page.getByText('9,000 tokens')).toBeVisible();
  await bench.train(undefined, 'U0:%x[0,0]\nB\n');
  await bench.button('Share').click();
  await expect(page.getByRole('alert')).toContainText('too large for a link');
  site.files['/p.crf.json'] = (await bench.downloaded(() => bench.button('Export project').click())).bytes;
  await bench.field("The project file's address").fill(`${site.url}/p.crf.json`);
  const address = await bench.field('Link').inputValue();
  await page.keyboard.press('Escape');

  const other = await clean(address, (fresh) =>
    fresh.context().addCookies([{ name: 'a', value: 'b', url: site.url }]),
  );
  await expect(other.page.getByRole('dialog')).toContainText(`Fetch it from ${new URL(site.url).host}?`);
  await other.expectAccessible();
  await other.page.getByRole('dialog').getByRole('button', { name: 'Cancel' }).click();
  await expect(other.editor('Training data')).toContainText('北');
  expect(site.requests).toEqual([]);

  await other.page.goto(address);
  await other.button('Fetch the file').click();
  await expect.poll(() => screenOf(other)).toEqual(await screenOf(bench));
  expect(site.requests.map(({ headers }) => [headers.cookie, headers.referer])).toEqual([
    [undefined, undefined],
  ]);

  await expect(other.page.getByRole('alert')).toBeHidden();

  site.files['/p.crf.json'] = String(site.files['/p.crf.json']).replace('w0 ', 'w1 ');
  await other.page.reload();
  await other.button('Fetch the file').click();
  await other.stopped();
  await expect(other.page.getByRole('alert')).toContainText('not what this link was made with');

  await other.page.goto(`${process.env.PAGE_URL}#project=${site.url}/gone.json`);
  await other.button('Fetch the file').click();
  await expect(other.page.getByRole('alert')).toContainText('answered 404');
});

test('a project file on the same site opens unasked', async ({ clean }) => {
  const path = 'test/fixtures/project-v1.crf.json';
  const other = await clean(`${process.env.PAGE_URL}#project=week1.crf.json`, (page) =>
    page.route('**/week1.crf.json', (route) => route.fulfill({ path })),
  );
  await expect(other.page.locator('.project-name')).toHaveText(JSON.parse(readFileSync(path, 'utf8')).name);
  await expect(other.grid).toBeVisible();
});

test('the buttons copy the link and the iframe code', async ({ bench, context, page }) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await bench.button('Share').click();
  for (const [name, start] of [
    ['Copy link', /^http.*#link=1\./],
    ['Copy iframe code', /^<iframe .*#embed&amp;link=1\./],
  ]) {
    await bench.button(name).click();
    await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toMatch(start);
  }
});

test("an embed shows one panel on another site's page, with storage blocked and no isolation", async ({
  bench,
  clean,
  site,
}) => {
  await bench.choose('Viterbi');
  site.files['/course.html'] =
    `<!doctype html><title>Course</title>${await share(bench, 'This panel alone, for a web page')}`;
  const { page } = await clean(`${site.url}/course.html`, (fresh) =>
    fresh.addInitScript(() => {
      for (const name of ['localStorage', 'sessionStorage', 'indexedDB', 'caches'])
        Object.defineProperty(window, name, {
          get() {
            throw new DOMException('blocked', 'SecurityError');
          },
        });
    }),
  );
  const embedded = new Workbench(page.frameLocator('iframe'));
  await expect.poll(() => screenOf(embedded)).toEqual(await screenOf(bench));
  await expect(embedded.button('Train')).toBeHidden();
  await expect(embedded.page.getByRole('alert')).toBeHidden();
  expect(await page.frames()[1].evaluate(() => crossOriginIsolated)).toBe(false);
  const whole = embedded.page.getByRole('link', { name: 'Open in CRF Workbench' });
  await expect(whole).toHaveAttribute('href', await share(bench));
  await expect(whole).toBeInViewport();
});

test('an embed stores nothing, and has no axe violations', async ({ bench, clean }) => {
  const other = await clean((await share(bench)).replace('#', '#embed&'));
  await other.field('Weight of U01:京 for E').fill('2');
  await other.expectAccessible();
  const stored = async () => [localStorage.length, sessionStorage.length, await indexedDB.databases()];
  expect(await other.page.evaluate(stored)).toEqual([0, 0, []]);
});

test("a link to a lesson's step opens there, with the sender's changes", async ({ bench, clean, page }) => {
  await bench.button('Lessons').click();
  const lesson = (each) => each.page.locator('.lesson');
  await lesson(bench).getByRole('button', { name: 'Viterbi' }).click();
  await expect(lesson(bench).getByRole('button', { name: 'Next' })).toBeEnabled();
  const first = await lesson(bench).getByRole('heading', { level: 3 }).textContent();
  await lesson(bench).getByRole('button', { name: 'Next' }).click();
  await expect(lesson(bench).getByRole('heading', { level: 3 })).not.toHaveText(first);
  await expect(page.locator('.lesson [aria-busy="true"]')).toBeHidden();
  await bench.choose('Beta');
  const other = await expectSameScreen(clean, bench);
  await expect(lesson(other).getByRole('heading')).toHaveText(
    await lesson(bench).getByRole('heading').allTextContents(),
  );

  await page.goto(addressOf(VERSION_1[0].code));
  await expect(lesson(bench)).toBeHidden();
  await bench.expectValue(...VERSION_1[0].cells[2]);
});
