import { type Browser, chromium, type Page } from '@playwright/test';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { findBrowser } from '../scripts/browser.mjs';
import { CLI } from './command-line';
import type { Task, Timing } from './task';

const SETTLE_MS = 1500;

/** A new browser, and the built page's address. */
export async function withBrowser<Result>(
  work: (browser: Browser, url: string) => Promise<Result>,
): Promise<Result> {
  const browser = await chromium.launch({ executablePath: findBrowser() });
  const server = spawn(process.execPath, [CLI, 'serve', '--port', '0']);
  try {
    return await work(browser, /http\S+/.exec(String(await once(server.stdout, 'data')))![0]);
  } finally {
    server.kill();
    await browser.close();
  }
}

/** The page, open on its example. Without isolation it has one thread. */
export function withPage<Result>(work: (page: Page) => Promise<Result>, isIsolated = true): Promise<Result> {
  return withBrowser(async (browser, url) => {
    const page = await browser.newPage({
      viewport: { width: 1280, height: 720 },
      locale: 'en',
      serviceWorkers: 'block',
    });
    if (!isIsolated)
      await page.route(url, async (route) =>
        route.fulfill({ contentType: 'text/html', body: await (await route.fetch()).body() }),
      );
    await page.goto(url);
    await page.getByRole('grid').waitFor();
    await page.waitForTimeout(SETTLE_MS);
    return work(page);
  });
}

const field = (page: Page, name: string) => page.getByLabel(name, { exact: true });
export const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });

/** Puts a file in one of the editors, and waits for the page to check it. */
export async function openFile(page: Page, kind: 'template' | 'data' | 'test', path: string): Promise<void> {
  await field(page, `${kind} file`).setInputFiles(path);
  await page.waitForTimeout(SETTLE_MS + readFileSync(path).length / 3000);
}

/** The page, ready for a click on Train. */
export function withTask<Result>(task: Task, work: (page: Page) => Promise<Result>): Promise<Result> {
  return withPage(async (page) => {
    if (task.l1) await field(page, 'Penalty').selectOption('l1');
    if (task.iterations) await field(page, 'Optimiser').selectOption('lbfgs');
    if (task.tolerance || task.iterations) {
      await button(page, 'Settings').click();
      await page
        .getByLabel(task.iterations ? 'Most iterations' : 'Tolerance')
        .fill(String(task.iterations ?? task.tolerance));
      await page.keyboard.press('Escape');
    }
    await openFile(page, 'template', task.template);
    await openFile(page, 'data', task.train);
    return work(page);
  }, task.threads !== 1);
}

/** From a click on a button to the status saying that the run has stopped. Long tasks count for a second more. */
export function clickUntilStopped(page: Page, name: 'Train' | 'Cancel') {
  return button(page, name).evaluate(
    (element: HTMLElement) =>
      new Promise<{ seconds: number; objective: number; longestTaskMs: number }>((resolve, reject) => {
        let longestTaskMs = 0;
        new PerformanceObserver((tasks) => {
          longestTaskMs = Math.max(longestTaskMs, ...tasks.getEntries().map(({ duration }) => duration));
        }).observe({ type: 'longtask' });
        const status = document.querySelector('[role="status"]')!;
        let started = 0;
        const observer = new MutationObserver(() => {
          const stopped = /objective (\S+).*Stopped|^Cancelled/.exec(status.textContent);
          const alert = document.querySelector('[role="alert"]');
          if (alert) reject(new Error(alert.textContent));
          if (!stopped) return;
          observer.disconnect();
          const seconds = (performance.now() - started) / 1000;
          setTimeout(() => resolve({ seconds, objective: Number(stopped[1]), longestTaskMs }), 1000);
        });
        observer.observe(status, { subtree: true, characterData: true, childList: true });
        setTimeout(() => {
          started = performance.now();
          element.click();
        }, 50);
      }),
  );
}

/** What the page's workers have noted under this name with `performance.measure`. */
export async function measuresOf(page: Page, name: string): Promise<{ seconds: number; detail: number }[]> {
  const ofWorkers = page
    .workers()
    .filter((worker) => !worker.url().includes('helper'))
    .map((worker) =>
      worker.evaluate(
        (wanted) =>
          (performance.getEntriesByName(wanted) as PerformanceMeasure[]).map(({ duration, detail }) => ({
            seconds: duration / 1000,
            detail: detail as number,
          })),
        name,
      ),
    );
  return (await Promise.all(ofWorkers)).flat();
}

export async function timeTraining(page: Page): Promise<Timing & { longestTaskMs: number }> {
  const timing = await clickUntilStopped(page, 'Train');
  const [first, ...rest] = await measuresOf(page, 'iteration');
  const seconds = rest.reduce((sum, iteration) => sum + iteration.seconds, 0);
  return { ...timing, secondsEachPass: seconds / (rest.at(-1)!.detail - first.detail) };
}

/** Of the tab's process, which holds its workers too. Only Linux tells. */
export async function tabPeakBytes(page: Page): Promise<number | undefined> {
  if (process.platform !== 'linux') return undefined;
  const session = await page.context().browser()!.newBrowserCDPSession();
  const { processInfo } = await session.send('SystemInfo.getProcessInfo');
  const peakOf = (id: number) =>
    Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${id}/status`, 'utf8'))![1]);
  return (
    1024 * Math.max(...processInfo.filter(({ type }) => type === 'renderer').map(({ id }) => peakOf(id)))
  );
}
