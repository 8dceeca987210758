import { chromium, type Page } from '@playwright/test';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { findBrowser } from '../scripts/browser.mjs';
import { CLI } from './command-line';

const SETTLE_MS = 1500;

/** A new browser with the built page open on its example. */
export async function withPage<Result>(task: (page: Page) => Promise<Result>): Promise<Result> {
  const browser = await chromium.launch({ executablePath: findBrowser() });
  const server = spawn(process.execPath, [CLI, 'serve', '--port', '0']);
  try {
    const [url] = /http\S+/.exec(String(await once(server.stdout, 'data')))!;
    const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
    await page.goto(url);
    await page.getByRole('grid').waitFor();
    await page.waitForTimeout(SETTLE_MS);
    return await task(page);
  } finally {
    server.kill();
    await browser.close();
  }
}

/** From the click on Train, with the text in the editors, to the status saying that the run has stopped. */
export async function timePage(page: Page, folder: string) {
  await page.getByLabel('template file', { exact: true }).setInputFiles(join(folder, 'template'));
  await page.getByLabel('data file', { exact: true }).setInputFiles(join(folder, 'train.txt'));
  await page.waitForTimeout(SETTLE_MS);
  return page.getByRole('button', { name: 'Train', exact: true }).evaluate(
    (button: HTMLElement) =>
      new Promise<{ seconds: number; objective: number; longestTaskMs: number }>((resolve, reject) => {
        let longestTaskMs = 0;
        new PerformanceObserver((tasks) => {
          longestTaskMs = Math.max(longestTaskMs, ...tasks.getEntries().map(({ duration }) => duration));
        }).observe({ type: 'longtask' });
        const status = document.querySelector('[role="status"]')!;
        const started = performance.now();
        new MutationObserver(() => {
          const stopped = /objective (\S+).*Stopped/.exec(status.textContent);
          const alert = document.querySelector('[role="alert"]');
          if (alert) reject(new Error(alert.textContent));
          else if (stopped)
            resolve({
              seconds: (performance.now() - started) / 1000,
              objective: Number(stopped[1]),
              longestTaskMs,
            });
        }).observe(status, { subtree: true, characterData: true, childList: true });
        button.click();
      }),
  );
}
