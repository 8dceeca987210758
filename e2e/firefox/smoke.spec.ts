// Playwright cannot drive a stock Firefox, so it only runs this test; Puppeteer drives, over WebDriver BiDi.
import { expect, test } from '@playwright/test';
import { readFileSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { launch } from 'puppeteer-core';
import { findBrowser } from '../../scripts/browser.mjs';
import { StaticHost, threadedData } from '../static-host';

const MODEL = 'test/fixtures/three-positions';

test("Firefox trains, shows CRF++'s marginals, and opens again with the server stopped", async () => {
  const host = await new StaticHost().start();
  const browser = await launch({ browser: 'firefox', executablePath: findBrowser('firefox') });
  try {
    const page = await browser.newPage();
    await page.setViewport({ width: 1280, height: 720 });
    const faults = [];
    page.on('pageerror', (error) => faults.push(error.message));
    // Rides out the first visit's reload.
    const poll = (read, argument) => expect.poll(() => page.evaluate(read, argument).catch(String));
    const textOf = (selector) =>
      poll((wanted) => document.querySelector(wanted)?.textContent ?? '', selector);
    const click = (text) =>
      page.locator(`::-p-xpath(//*[self::button or self::label][normalize-space()="${text}"])`).click();

    const site = host.publish('/course/crf/');
    await page.goto(site);
    await poll(() => crossOriginIsolated).toBe(true);
    await textOf('[role="status"]').toMatch(/objective 3\.24.*Stopped/);
    await poll(async () => Boolean(await caches.match('index.html'))).toBe(true);

    await host.stop();
    await page.goto('about:blank');
    await page.goto(`${site}?never-cached`);
    await poll(() => crossOriginIsolated).toBe(true);
    await textOf('[role="status"]').toContain('Stopped');
    await page.locator('[contenteditable][aria-label="Template"]').click();
    await page.keyboard.down('Control');
    await page.keyboard.press('a');
    await page.keyboard.up('Control');
    await page.keyboard.type('B');
    await click('Train');
    await textOf('[role="status"]').toMatch(/ 9 weights.*Stopped/);

    const large = test.info().outputPath('large.txt');
    writeFileSync(large, threadedData());
    await (await page.$('input[aria-label="data file"]')).uploadFile(large);
    await textOf('[contenteditable][aria-label="Training data"]').toContain('L');
    await page.locator('[contenteditable][aria-label="Template"]').click();
    await page.keyboard.type('\nU0:%x[0,0]');
    await click('Train');
    await textOf('[role="status"]').toMatch(/[2-9] threads.*Stopped/);

    const [, ...rows] = readFileSync(`${MODEL}/tagged-v2-n10.txt`, 'utf8')
      .split('\n\n')[0]
      .split('\n')
      .map((row) => row.split('\t'));
    await (await page.$('input[aria-label="model file"]')).uploadFile(resolve(`${MODEL}/model.txt`));
    await textOf('[role="status"]').toContain('Opened');
    await page.type('[aria-label="Type a sentence"]', rows.map(([token]) => token).join(' '));
    await click('Marginals');
    const spoken = (start) =>
      Number(document.querySelector(`[aria-label*="${start}"]`)?.ariaLabel.split(';')[0].split(' ').at(-1));
    for (const [i, row] of rows.entries()) {
      for (const [label, marginal] of row.slice(-2).map((cell) => cell.split('/')))
        await poll(spoken, `position ${i + 1}, label ${label}:`).toBeCloseTo(Number(marginal), 5);
    }
    await textOf('.katex').toContain('=');
    expect(faults).toEqual([]);
  } finally {
    await browser.close();
    await host.stop();
  }
});
