import type { Page } from '@playwright/test';
import { range } from '../web/engine/arrays';
import { seededRandom } from '../web/engine/random';

const [TOKENS, LABELS, REPEATS] = [40, 22, 40];

function corpus(): string {
  const random = seededRandom(1);
  const row = () => {
    const label = Math.floor(random() * LABELS);
    return `w${label * 3 + Math.floor(random() * 9)} L${label}\n`;
  };
  return range(60)
    .map(() => range(TOKENS).map(row).join(''))
    .join('\n');
}

/** Milliseconds from an input event to the end of the work on the frame that shows it. */
async function timeEach(page: Page, event: string, act: (k: number) => Promise<void>): Promise<string[]> {
  const log = await page.evaluateHandle((type) => {
    const times: number[] = [];
    const stage = document.querySelector('.stage')!;
    const measure = ({ timeStamp }: Event) => {
      const observer = new MutationObserver(() => {
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(() => times.push(performance.now() - timeStamp)));
      });
      observer.observe(stage.querySelector('.formula')!, { subtree: true, childList: true });
    };
    addEventListener(type, measure, true);
    return { times, stop: () => removeEventListener(type, measure, true) };
  }, event);
  for (let k = 0; k < REPEATS; k++) {
    await act(k);
    await page.waitForTimeout(80);
  }
  const times = (await log.evaluate((measured) => (measured.stop(), measured.times))).toSorted(
    (a, b) => a - b,
  );
  if (times.length < REPEATS)
    throw new Error(`only ${times.length} of ${REPEATS} ${event} events were drawn`);
  return [0.5, 0.9].map((share) => `${times[Math.floor(share * times.length)].toFixed(0)} ms`);
}

export async function timeLattice(page: Page): Promise<string[][]> {
  await page.getByRole('textbox', { name: 'Training data' }).fill(corpus());
  await page.getByRole('textbox', { name: 'Template' }).fill(
    `${range(19)
      .map((k) => `U${k}:%x[${(k % 5) - 2},0]\n`)
      .join('')}B`,
  );
  await page.getByRole('button', { name: 'Train', exact: true }).click();
  await page.getByRole('button', { name: `Show all ${LABELS} labels` }).click();
  await page.getByRole('status').getByText('Stopped').waitFor();
  await page.getByRole('radiogroup').getByText('Alpha').click();

  const cells = [2, 3].map((k) => page.getByRole('gridcell', { name: `position ${k}, label L1:` }));
  await cells[0].click();
  const boxes = await Promise.all(cells.map((cell) => cell.boundingBox()));
  const hover = await timeEach(page, 'mousemove', (k) =>
    page.mouse.move(boxes[(k + 1) % 2]!.x + 9, boxes[(k + 1) % 2]!.y + 9),
  );
  await page
    .getByRole('spinbutton', { name: /^Weight of/ })
    .first()
    .click();
  const edit = await timeEach(page, 'keydown', () => page.keyboard.press('ArrowUp'));
  await cells[0].focus();
  const step = await timeEach(page, 'keydown', () => page.keyboard.press(']'));
  return [
    ['a step', ...step],
    ['a hover', ...hover],
    ['a weight edit', ...edit],
  ];
}
