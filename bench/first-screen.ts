import type { Browser } from '@playwright/test';
import { brotliCompressSync, gzipSync } from 'node:zlib';

export interface Download {
  files: number;
  gzip: number;
  brotli: number;
}

/** Fonts are compressed already, so a host sends them as they are. */
const least = (body: Buffer, compress: (body: Buffer) => Buffer) =>
  Math.min(body.length, compress(body).length);

function sizeOf(bodies: Buffer[]): Download {
  const total = (compress: (body: Buffer) => Buffer) =>
    bodies.reduce((sum, body) => sum + least(body, compress), 0);
  return { files: bodies.length, gzip: total(gzipSync), brotli: total(brotliCompressSync) };
}

/** Runs in the page, and notes the time of the frame that first draws the trained lattice. */
function noteWhenDrawn(): void {
  const drawn = new Promise<number>((resolve) => {
    const check = () => {
      const isTrained = /Stopped|已停止/.test(document.querySelector('[role="status"]')?.textContent ?? '');
      if (isTrained && document.querySelector('[role="gridcell"]')) resolve(performance.now());
      else requestAnimationFrame(check);
    };
    check();
  });
  Object.assign(window, { latticeDrawn: drawn });
}

/**
 * What a first visit downloads until the opening example's trained lattice is on screen, and until the network
 * is idle. A file counts once, from the moment that it is asked for, as if the host compressed it.
 */
export async function measureFirstScreen(
  browser: Browser,
  url: string,
  locale = 'en-US',
): Promise<{ untilLattice: Download; untilIdle: Download }> {
  const context = await browser.newContext({
    serviceWorkers: 'block',
    locale,
    viewport: { width: 1280, height: 720 },
  });
  try {
    const addresses = new Set<string>();
    context.on('request', (request) => request.url().startsWith('http') && addresses.add(request.url()));
    const page = await context.newPage();
    await page.addInitScript(noteWhenDrawn);
    await page.goto(url);
    await page.locator('.katex').first().waitFor();
    await page.waitForLoadState('networkidle');
    // Whatever the page's own timeline lacks, such as a worker's imports, counts as early.
    const late = await page.evaluate(async () => {
      const drawn = await (window as unknown as { latticeDrawn: Promise<number> }).latticeDrawn;
      const entries = performance.getEntriesByType('resource');
      const isEarly = (name: string) =>
        entries.some((entry) => entry.name === name && entry.startTime <= drawn);
      return entries.map(({ name }) => name).filter((name) => !isEarly(name));
    });
    const files = await Promise.all(
      [...addresses].map(async (address) => ({
        isLate: late.includes(address),
        body: await (await context.request.get(address)).body(),
      })),
    );
    return {
      untilLattice: sizeOf(files.filter(({ isLate }) => !isLate).map(({ body }) => body)),
      untilIdle: sizeOf(files.map(({ body }) => body)),
    };
  } finally {
    await context.close();
  }
}
