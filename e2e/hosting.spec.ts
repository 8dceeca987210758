import { test as base, expect } from '@playwright/test';
import { readFileSync } from 'node:fs';
import { findBrowser } from '../scripts/browser.mjs';
import { builtFiles, StaticHost, threadedData } from './static-host';
import { Workbench } from './workbench';

const FOLDER = '/courses/nlp%202/crf/';
const DATA = 'my X\nown Y\ntext X\n';

const test = base.extend({
  host: async ({ context }, provide) => {
    const faults = [];
    context.on('weberror', (fault) => faults.push(fault.error().message));
    const host = await new StaticHost().start();
    await provide(host);
    await host.stop();
    expect(faults).toEqual([]);
  },
});
test.use({
  serviceWorkers: 'allow',
  // A name for the tests' own host that browsers do not trust as they do 127.0.0.1.
  launchOptions: { executablePath: findBrowser(), args: ['--host-resolver-rules=MAP course.test 127.0.0.1'] },
});

/** Rides out a reload. */
const poll = (page, read, argument) =>
  expect.poll(() => page.evaluate(read, argument).catch(() => 'reloading'));
const expectIsolated = (page) => poll(page, () => crossOriginIsolated).toBe(true);
const entryOf = (page) => page.locator('script[type="module"]').getAttribute('src');

/** The entries of the releases that a site has in the browser's caches, with a * after each whole one. */
function expectStored(page, site, entries) {
  const list = async (address) => {
    const names = (await caches.keys()).filter((name) => name.includes(` ${address} `));
    const isWhole = (cacheName) => caches.match(`${address}index.html`, { cacheName });
    return Promise.all(
      names.map(async (name) => `./${name.split(' ').at(-1)}${(await isWhole(name)) ? '*' : ''}`),
    );
  };
  return poll(page, list, site).toEqual(entries);
}

async function visit(page, site) {
  await page.goto(site);
  await expectIsolated(page);
  const bench = new Workbench(page);
  await bench.stopped();
  return bench;
}

async function visitAndStore(page, site) {
  const bench = await visit(page, site);
  const entry = await entryOf(page);
  await expectStored(page, site, [`${entry}*`]);
  return { bench, entry };
}

/** So that only the service worker can supply the files. */
async function goOffline(host, page) {
  await host.stop();
  await (await page.context().newCDPSession(page)).send('Network.clearBrowserCache');
}

const pageLoads = (host) => host.requests.filter((path) => path.endsWith('/index.html')).length;

function countLoads(page) {
  const loads = { count: 0 };
  page.on('request', (request) => (loads.count += request.isNavigationRequest()));
  return loads;
}

/** Opens everything that is loaded on demand. */
async function tour(bench) {
  const { page } = bench;
  await bench.example('Named entities');
  await expect(page.locator('.katex').first()).toBeVisible();
  expect((await bench.fromMenu('Export', 'PNG')).bytes.subarray(1, 4).toString()).toBe('PNG');
  for (const tab of await page.getByRole('navigation', { name: 'Panels' }).getByRole('button').all()) {
    await tab.click();
    await expect(page.locator('.lower .toolbar').first()).toBeVisible();
  }
  await bench.experiment('Learning curve');
  await bench.button('中文').click();
  await expect(bench.button('训练')).toBeVisible();
  await bench.button('English').click();
  await expectLesson(bench, 'Scores, Z and probability');
  const fonts = await page.evaluate(() =>
    Promise.all([...document.fonts].map(async (font) => (await font.load()).status)),
  );
  expect(new Set(fonts)).toEqual(new Set(['loaded']));
  await expect(page.getByRole('alert')).toBeHidden();
}

async function trainWithThreads(bench) {
  await bench.upload('data', 'large.txt', threadedData());
  await expect(bench.editor('Training data')).toContainText('L');
  await bench.train(undefined, 'U0:%x[0,0]\nU1:%x[1,1]\nB\n');
  await expect(bench.status).toContainText(/[2-9] threads/);
}

async function expectLesson(bench, title) {
  await bench.button('Lessons').click();
  await bench.page.getByRole('button', { name: title }).click();
  await expect(bench.page.getByRole('heading', { name: 'The score of a path' })).toBeVisible();
}

test('under a sub-path with no headers it trains with threads, and again with the server stopped', async ({
  host,
  page,
  context,
}) => {
  const site = host.publish(FOLDER);
  const loads = countLoads(page);
  const { bench } = await visitAndStore(page, site);
  expect(loads.count).toBe(2);
  await trainWithThreads(bench);
  const objective = await bench.objective();

  await goOffline(host, page);
  await page.close();
  const again = await visit(await context.newPage(), `${site}index.html?from=course`);
  await trainWithThreads(again);
  expect(await again.objective()).toBe(objective);
  await tour(again);
});

test('a tour asks no other host for anything and breaks no policy, though the policy is in force', async ({
  host,
  page,
  context,
}) => {
  const site = host.publish(FOLDER);
  const faults = [];
  context.on(
    'request',
    (request) =>
      request.url().replace('blob:', '').startsWith(new URL(site).origin) || faults.push(request.url()),
  );
  context.on(
    'console',
    (message) => /Content.Security.Policy/i.test(message.text()) && faults.push(message.text()),
  );
  await context.addInitScript(() =>
    addEventListener('securitypolicyviolation', ({ violatedDirective, sourceFile }) =>
      console.log(`Content-Security-Policy: ${violatedDirective} in ${sourceFile}`),
    ),
  );
  const bench = await visit(page, site);
  await trainWithThreads(bench);
  await tour(bench);
  expect(faults).toEqual([]);
  expect(host.requests.filter((path) => !path.startsWith(FOLDER))).toEqual([]);

  await page.evaluate(() =>
    document.body.append(Object.assign(document.createElement('script'), { text: 'window.ran = true' })),
  );
  expect(await page.evaluate(() => window.ran)).toBeUndefined();
  await expect.poll(() => faults.join()).toContain('script-src');
});

test('an open tab keeps its own release and is offered the new one, with its text', async ({
  host,
  page,
  context,
}) => {
  const site = host.publish(FOLDER);
  const { bench, entry } = await visitAndStore(page, site);
  await bench.train(DATA, 'U0:%x[0,0]\nB\n');
  const example = 'examples/entities/train.txt';
  const read = (tab) => tab.evaluate(async (path) => (await fetch(path)).text(), example);
  const oldText = await read(page);

  host.publish(FOLDER, builtFiles('next-').set(example, 'new/O'));
  expect(await read(page)).toBe(oldText);
  const second = await visit(await context.newPage(), site);
  const nextEntry = await entryOf(second.page);
  expect(nextEntry).toContain('next-');
  expect(await read(second.page)).toBe('new/O');
  await expect(bench.button('Update now')).toBeVisible();
  await expectStored(page, site, [entry, `${nextEntry}*`]);
  await expect(second.button('Update now')).toBeHidden();
  await second.page.close();

  await goOffline(host, page);
  await bench.button('Weights').click();
  await expect(page.getByRole('table').first()).toBeVisible();
  expect(await read(page)).toBe(oldText);
  await bench.expectAccessible();

  await host.start();
  await bench.button('Update now').click();
  await expectStored(page, site, [`${nextEntry}*`]);
  expect(await entryOf(page)).toBe(nextEntry);
  await expect(bench.editor('Training data')).toContainText('own Y');
});

test('a release that is half uploaded does not replace the stored one', async ({ host, page }) => {
  const site = host.publish(FOLDER);
  const { bench, entry } = await visitAndStore(page, site);
  const files = builtFiles('next-');
  const missing = [...files.keys()].find((path) => path.includes('WeightsPanel'));
  files.delete(missing);
  host.publish(FOLDER, files);
  await page.evaluate(() => dispatchEvent(new Event('online')));
  await expect.poll(() => host.requests).toContain(FOLDER + missing);
  await page.evaluate((name) => navigator.locks.request(name, () => {}), `storing ${site}`);
  await expect(bench.button('Update now')).toBeHidden();

  await goOffline(host, page);
  await visit(page, site);
  expect(await entryOf(page)).toBe(entry);
  await bench.button('Weights').click();
  await expect(page.getByRole('table').first()).toBeVisible();
});

test('lessons added and edited on the host reach a returning student, and then work offline', async ({
  host,
  page,
}) => {
  const files = builtFiles();
  const site = host.publish(FOLDER, files);
  const { entry } = await visitAndStore(page, site);
  const retitled = (title) =>
    String(files.get('lessons/paths.yaml')).replace(/^title: .*/m, `title: ${title}`);
  files.set('lessons/ours.yaml', retitled('Our own lesson'));
  files.set('lessons/paths.yaml', retitled('An edited lesson'));
  files.set('lessons/index.yaml', `${files.get('lessons/index.yaml')}  - ours.yaml\n`);

  const bench = await visit(page, site);
  await bench.button('Projects and examples').click();
  await expect(page.getByText('opens without a connection')).toBeVisible();
  await expect(bench.button('Update now')).toBeHidden();
  await expectStored(page, site, [`${entry}*`]);
  await goOffline(host, page);
  await page.close();
  for (const title of ['Our own lesson', 'An edited lesson'])
    await expectLesson(await visit(await page.context().newPage(), site), title);
});

test('the first screen does not wait for the files to be stored, nor a stored page for a silent host', async ({
  host,
  page,
}) => {
  const site = host.publish(FOLDER);
  const release = host.holdBack('release.json');
  await visit(page, site);
  release();
  await expectStored(page, site, [`${await entryOf(page)}*`]);
  host.holdBack('');
  await expect((await visit(page, site)).grid).toBeVisible();
});

test("a link shows its numbers after the first visit's reload, and offline", async ({
  host,
  page,
  context,
}) => {
  const [{ code, cells }] = JSON.parse(readFileSync('test/fixtures/link-v1.json', 'utf8'));
  const site = host.publish(FOLDER);
  async function expectLinkIn(tab) {
    await tab.goto(`${site}#link=${code}`);
    await expectIsolated(tab);
    for (const cell of cells) await new Workbench(tab).expectValue(...cell);
  }
  await expectLinkIn(page);
  await expectStored(page, site, [`${await entryOf(page)}*`]);
  await goOffline(host, page);
  await expectLinkIn(await context.newPage());
});

test('two copies on one host, one inside the other, leave each other alone', async ({ host, page }) => {
  const outer = host.publish('/');
  const inner = host.publish('/next/', builtFiles('next-'));
  const entries = [(await visitAndStore(page, outer)).entry, (await visitAndStore(page, inner)).entry];
  host.publish('/', builtFiles('third-'));
  entries[0] = (await visitAndStore(page, outer)).entry;
  await goOffline(host, page);
  for (const [k, site] of [outer, inner].entries()) {
    await visit(page, site);
    expect(await entryOf(page)).toBe(entries[k]);
  }
});

test('another page that takes over the address is left as it is', async ({ host, page }) => {
  const site = host.publish('/');
  await visitAndStore(page, site);
  host.publish('/', new Map([['index.html', '<script>document.title = "Another app"</script>']]));
  await page.reload();
  await expect(page).toHaveTitle('Another app');
  await poll(page, async () => (await navigator.serviceWorker.getRegistrations()).length).toBe(0);
});

for (const isTyping of [true, false]) {
  test(`a slow service worker ${isTyping ? 'never reloads under someone who has typed' : 'reloads an untouched page, with its fragment'}`, async ({
    host,
    page,
  }) => {
    const site = host.publish(FOLDER);
    const release = host.holdBack('service-worker.js');
    const loads = countLoads(page);
    const bench = new Workbench(page);
    await page.goto(`${site}#kept`);
    await bench.stopped();
    if (isTyping) await bench.editor('Training data').pressSequentially('# mine\n');
    const entry = await entryOf(page);
    release();
    await expectStored(page, site, [`${entry}*`]);
    expect([loads.count, await page.evaluate(() => crossOriginIsolated)]).toEqual(
      isTyping ? [1, false] : [2, true],
    );
    expect(page.url()).toBe(`${site}#kept`);
  });
}

test('if a reload brings no isolation, there is no second one', async ({ host, page, context }) => {
  await context.addInitScript(() => {
    Object.defineProperty(window, 'crossOriginIsolated', { value: false });
    Object.defineProperty(navigator.serviceWorker, 'controller', { value: null });
  });
  const site = host.publish(FOLDER);
  const loads = countLoads(page);
  await page.goto(site);
  await poll(page, async () => Boolean(await caches.match('index.html'))).toBe(true);
  expect(loads.count).toBe(2);
});

test("it trains in another site's frame, over plain HTTP, and with no service worker to be had", async ({
  host,
  page,
}) => {
  const site = host.publish(FOLDER);
  const course = host.publish(
    '/course/',
    new Map([['index.html', `<iframe src="${site}" width="1200" height="700"></iframe>`]]),
  );
  async function expectToTrain(scope) {
    await scope.getByRole('textbox', { name: 'Training data', exact: true }).fill('a b X\nc d Y\n');
    await expect(scope.getByRole('grid', { name: 'Lattice' }).getByRole('columnheader')).toHaveCount(2);
  }
  await page.goto(course.replace('127.0.0.1', 'localhost'));
  await expectToTrain(page.frameLocator('iframe'));
  await page.goto(site.replace('127.0.0.1', 'course.test'));
  expect(await page.evaluate(() => isSecureContext)).toBe(false);
  await expectToTrain(page);
  expect(host.requests.join()).not.toContain('service-worker');

  host.sites.get(FOLDER).delete('service-worker.js');
  await page.goto(site);
  await expectToTrain(page);
  expect(pageLoads(host)).toBe(4);
});

test('`serve` isolates the page itself, so it is not reloaded', async ({ page }) => {
  const loads = countLoads(page);
  await visitAndStore(page, process.env.PAGE_URL);
  expect(loads.count).toBe(1);
});
