import AxeBuilder from '@axe-core/playwright';
import { test as base, expect } from '@playwright/test';
import { readFileSync } from 'node:fs';

/** The page as a user sees it. Any uncaught error, or unasked request to another host, fails the test. */
export class Workbench {
  constructor(page) {
    this.page = page;
    this.status = page.getByRole('status');
    this.grid = page.getByRole('grid', { name: 'Lattice' });
    this.caption = page.locator('.caption');
  }

  async open() {
    await this.page.goto(process.env.PAGE_URL);
    await expect(this.status).toContainText(/Stopped|已停止/);
    await expect(this.page.getByRole('grid')).toBeVisible();
  }

  button = (name) => this.page.getByRole('button', { name, exact: true });
  editor = (name) => this.page.getByRole('textbox', { name, exact: true });
  field = (name) => this.page.getByLabel(name, { exact: true });
  table = (name) => this.page.getByRole('table', { name, exact: true });
  tab = (name) => this.page.getByRole('tab', { name, exact: true }).click();
  choose = (name) => this.page.getByRole('radiogroup').getByText(name, { exact: true }).click();
  cell = (position, label) =>
    this.grid.getByRole('gridcell', { name: `position ${position}, label ${label}:` });
  formula = (part) => this.page.getByRole('group', { name: part }).locator('annotation');

  /** `file` is a path, or a name and its content. */
  upload(kind, file, content) {
    return this.field(`${kind} file`).setInputFiles(
      content === undefined ? file : { name: file, mimeType: 'text/plain', buffer: Buffer.from(content) },
    );
  }

  async openModel(path, sentence) {
    await this.upload('model', path);
    await expect(this.status).toContainText('Opened');
    await this.editor('Type a sentence').fill(sentence);
    await expect(this.grid.getByRole('columnheader').first()).toContainText(
      sentence.split(/[ /\n\t]/)[0].slice(0, 1),
    );
  }

  async train(data, template) {
    if (data !== undefined) await this.editor('Training data').fill(data);
    if (template !== undefined) await this.editor('Template').fill(template);
    await this.button('Train').click();
    await this.stopped();
  }

  async stopped() {
    await expect(this.page.getByText('Changed since this run')).toBeHidden();
    await expect(this.status).toContainText('Stopped', { timeout: 60_000 });
  }

  async example(name) {
    await this.button('Projects and examples').click();
    await this.page.getByRole('dialog').getByRole('button', { name }).first().click();
    await expect(this.page.getByRole('dialog')).toBeHidden();
    await this.stopped();
  }

  async experiment(name) {
    await this.button('Experiments').click();
    await this.choose(name);
    await this.button('Start').click();
    await expect(this.page.getByRole('table')).toBeVisible({ timeout: 300_000 });
    await expect(this.button('Start')).toBeVisible({ timeout: 600_000 });
  }

  async expectAccessible() {
    const { violations } = await new AxeBuilder({ page: this.page }).analyze();
    expect(
      violations.flatMap(({ id, nodes }) =>
        nodes.map(({ html, failureSummary }) => `${id} ${html.slice(0, 150)} ${failureSummary}`),
      ),
    ).toEqual([]);
  }

  async objective() {
    return Number(/objective (\S+)/.exec(await this.status.textContent())[1]);
  }

  /** The number that a cell speaks, which has more digits than the one it shows. */
  async valueAt(position, label) {
    const spoken = await this.cell(position, label).getAttribute('aria-label');
    return Number(spoken.split(';')[0].split(' ').at(-1).replaceAll('−', '-').replace('∞', 'Infinity'));
  }

  expectValue(position, label, expected, digits = 5) {
    return expect.poll(() => this.valueAt(position, label)).toBeCloseTo(expected, digits);
  }

  async downloaded(action) {
    const [download] = await Promise.all([this.page.waitForEvent('download'), action()]);
    return { path: await download.path(), bytes: readFileSync(await download.path()) };
  }

  fromMenu(menu, item) {
    return this.downloaded(async () => {
      await this.button(menu).click();
      await this.page.getByRole('menuitem', { name: item }).click();
    });
  }
}

export const test = base.extend({
  bench: async ({ page }, provide) => {
    const faults = [];
    const bench = new Workbench(page);
    page.on('pageerror', (error) => faults.push(error.message));
    page.on(
      'request',
      (request) =>
        request.url().startsWith('http') &&
        new URL(request.url()).hostname !== '127.0.0.1' &&
        !bench.mayDownload &&
        faults.push(request.url()),
    );
    await bench.open();
    await provide(bench);
    expect(faults.filter((fault) => !fault.includes('on purpose'))).toEqual([]);
  },
});
