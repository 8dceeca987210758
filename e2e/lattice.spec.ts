import { expect } from '@playwright/test';
import { readFileSync } from 'node:fs';
import { asText, syntheticSequences } from '../test/support/jobs';
import { test } from './workbench';

const fixture = (name, file = 'model.txt') => `test/fixtures/${name}/${file}`;
const VIEWS = ['Scores', 'Alpha', 'Beta', 'Marginals', 'Viterbi', 'Beam', 'N-best', 'Gradient'];

for (const name of ['greedy-fails', 'best-path-vs-marginals', 'three-positions']) {
  test(`${name} shows CRF++'s marginals and path probabilities`, async ({ bench }) => {
    const paths = readFileSync(fixture(name, 'tagged-v2-n10.txt'), 'utf8')
      .trim()
      .split('\n\n')
      .map((block) => {
        const [heading, ...rows] = block.split('\n');
        return {
          probability: Number(heading.split(' ')[2]),
          rows: rows.map((row) => row.split('\t').map((cell) => cell.split('/'))),
        };
      });
    await bench.openModel(fixture(name), paths[0].rows.map(([[token]]) => token).join(' '));
    for (const [index, row] of paths[0].rows.entries()) {
      for (const [label, marginal] of row.slice(2)) {
        await bench.expectValue(index + 1, label, Number(marginal));
        await expect(bench.cell(index + 1, label)).toHaveText(Number(marginal).toFixed(3));
      }
    }
    await bench.choose('N-best');
    await bench.field('How many').fill('10');
    for (const { probability, rows } of paths) {
      const row = bench
        .table('The best paths')
        .getByRole('row', { name: rows.map((cells) => cells[1][0]).join(' ') })
        .filter({ has: bench.button(rows.map((cells) => cells[1][0]).join(' ')) });
      expect(Number(await row.getByRole('cell').last().textContent())).toBeCloseTo(probability, 5);
    }
  });
}

test.describe('best-path-vs-marginals, whose paths weigh 8, 1, 6 and 5', () => {
  test.beforeEach(({ bench }) => bench.openModel(fixture('best-path-vs-marginals'), 'a b'));

  test('alpha, beta and delta on each scale, with their formulas', async ({ bench }) => {
    await bench.choose('Alpha');
    await bench.expectValue(2, 'X', 14, 4);
    await bench.cell(2, 'Y').hover();
    await expect(bench.formula('In numbers')).toHaveText(
      /1\.000 \\times 1\.000.*1\.000 \\times 5\.000.*6\.000000/,
    );
    await expect(bench.grid.locator('[data-light="input"]')).toHaveCount(2);
    await bench.choose('Log');
    await bench.expectValue(2, 'X', Math.log(14));
    await bench.choose('Normalised');
    await bench.expectValue(2, 'X', 0.7);
    await bench.choose('Beta');
    await bench.expectValue(1, 'Y', 11, 4);
    await bench.choose('Viterbi');
    await bench.expectValue(2, 'Y', Math.log(5));
  });

  test('pinning position 2 to Y gives Y Y at 5/6', async ({ bench }) => {
    await bench.cell(2, 'Y').click();
    await bench.button('Pin').click();
    await expect(bench.caption).toContainText('Y Y has probability 0.833');
    await bench.expectValue(1, 'Y', 5 / 6);
    await bench.button('Lift').click();
    await expect(bench.caption).toContainText('X X has probability 0.400');
  });

  test('the span X X has probability 0.40, not the product of its marginals', async ({ bench }) => {
    await bench.cell(1, 'X').click();
    await bench.cell(2, 'X').click({ modifiers: ['Shift'] });
    await expect(bench.table('The span').getByRole('cell')).toHaveText(['0.400', '0.315']);
  });

  test('the best label at each position is not the best path', async ({ bench }) => {
    await bench.field('Best at each position path').check();
    await expect(bench.cell(1, 'Y')).toHaveAccessibleName(/the best at this position/);
    await expect(bench.cell(1, 'X')).toHaveAccessibleName(/on the Viterbi path$/);
  });

  test('brute force finds the same Z, and samples converge', async ({ bench, page }) => {
    await bench.tab('Paths');
    await bench.choose('Brute force');
    await expect(bench.table('Every path').locator('tbody td:last-child')).toHaveText([
      '8.000',
      '6.000',
      '5.000',
      '1.000',
    ]);
    await expect(bench.table('Ways to find Z').locator('tbody td:last-child')).toHaveText(
      Array(4).fill(/^20\.00000/),
    );
    await bench.choose('Samples');
    await bench.button('Keep drawing').click();
    await expect(
      page.getByText(/After \d,\d{3} paths, no node is further than (0\.0[0-2]|\S+e−)/),
    ).toBeVisible();
  });

  test('the keyboard reaches nodes, edges, tokens and the ends, and bans every path', async ({
    bench,
    page,
  }) => {
    await bench.cell(2, 'X').focus();
    await page.keyboard.press('ArrowDown');
    await expect(bench.cell(2, 'Y')).toBeFocused();
    await page.keyboard.press('e');
    await expect(bench.formula('In numbers')).toHaveText(/0\.050000/);
    await page.keyboard.press('Shift+E');
    await page.keyboard.press('x');
    await page.keyboard.press('ArrowUp');
    await page.keyboard.press('x');
    await expect(bench.caption).toContainText('No path is left');
    await expect(page.locator('.lattice')).not.toContainText('NaN');
    await page.keyboard.press('x');
    await page.keyboard.press('ArrowUp');
    await expect(bench.grid.getByRole('columnheader').last()).toBeFocused();
    await page.keyboard.press('ArrowRight');
    await expect(bench.formula('In numbers')).toHaveText(/14\.00000/);
  });
});

test.describe('greedy-fails', () => {
  test.beforeEach(({ bench }) => bench.openModel(fixture('greedy-fails'), 'a/X b/X'));

  test('a beam of 1 misses Y Y, and a beam of 2 finds it', async ({ bench }) => {
    await bench.choose('Beam');
    await expect(bench.caption).toContainText(/finds X X.*misses the Viterbi path Y Y.*position 1/);
    await expect(bench.cell(1, 'Y')).toHaveAccessibleName(/falls off the beam/);
    await bench.field('Beam width').fill('2');
    await expect(bench.caption).toContainText('finds the Viterbi path Y Y');
  });

  test('a weight of 1000 gives finite, exact values, goes into the download, and can be undone', async ({
    bench,
  }) => {
    await bench.cell(1, 'X').click();
    await bench.field('Weight of U0:a for X').fill('1000');
    await bench.expectValue(1, 'X', 1);
    await bench.expectValue(2, 'X', 0.5);
    await bench.choose('Alpha');
    await expect(bench.cell(2, 'X')).toHaveAccessibleName(/1\.9701e434; .*outside the range/);
    await bench.choose('Log');
    await bench.expectValue(2, 'Y', 1000);
    expect(String((await bench.fromMenu('More model actions', 'text model')).bytes)).toContain('\n1000.0000');
    await bench.button('Undo').click();
    await bench.expectValue(1, 'X', 1);
  });

  test('Viterbi steps by cell and by column, traces back, and plays', async ({ bench }) => {
    await bench.choose('Viterbi');
    await bench.button('Forward one').click();
    await expect(bench.grid.getByRole('gridcell')).toHaveText(['1.000', '', '', '']);
    await bench.field('Size of a move').selectOption('column');
    for (const caption of [
      'own score',
      'back-pointer',
      'best score in the last column is 3.000',
      'ends in Y at b',
    ]) {
      await bench.button('Forward one').click();
      await expect(bench.caption).toContainText(caption);
    }
    await bench.field('Place in the animation').fill('5');
    await bench.button('Play').click();
    await expect(bench.caption).toContainText('Back at the start');
  });

  test('the gradient is expected minus observed, agrees with finite differences, and an update lowers the loss', async ({
    bench,
    page,
  }) => {
    await bench.choose('Gradient');
    await bench.expectValue(1, 'X', 0.204982 - 1);
    await page.getByRole('button', { name: /Check the gradient .* of B for Y → Y/ }).click();
    await expect(bench.table('Gradient by feature')).toContainText(
      /slope of 0\.75731\d; the counts give 0\.757313/,
    );
    await bench.field('Place in the animation').fill('4');
    const [before, after] = /from (\S+) to (\S+)\./
      .exec(await bench.caption.textContent())
      .slice(1)
      .map(Number);
    expect(before).toBeCloseTo(-Math.log(0.102491), 3);
    expect(after).toBeLessThan(before);
    await bench.button('Apply').click();
    await expect(bench.caption).toContainText(`loss is ${after.toFixed(3)}`);
  });
});

test('typing a weight keeps to that weight, even as the best label changes, and Ctrl+Z undoes it', async ({
  bench,
  page,
}) => {
  const before = await bench.valueAt(2, 'E');
  await bench.field('Weight of U01:京 for E').clear();
  await page.keyboard.type('-25');
  await expect(bench.field('Weight of U01:京 for E')).toHaveValue('-25');
  await expect(page.getByText('1 weight edited')).toBeVisible();
  await bench.cell(1, 'B').click();
  await page.keyboard.press('ControlOrMeta+z');
  await bench.expectValue(2, 'E', before);
});

test('in every view and on every scale, the formula arrives at the number in the cell', async ({ bench }) => {
  for (const view of VIEWS.slice(0, -1)) {
    await bench.choose(view);
    for (const scale of ['Log', 'Raw', 'Normalised']) {
      await bench.choose(scale);
      for (const position of [1, 3, 5]) {
        await bench.cell(position, 'M').click();
        await bench.expectValue(
          position,
          'M',
          Number(/mathbf\{(.*?)\}/.exec(await bench.formula('In numbers').textContent())[1]),
        );
      }
    }
  }
});

test('illegal transitions can be forbidden', async ({ bench }) => {
  await bench.tab('What if');
  await bench.field('Forbid transitions that are illegal in B/M/E/S').check();
  // Of five tokens with no S, only B E B M E, B M E B E and B M M M E are left.
  await bench.expectValue(1, 'B', 1);
  await bench.expectValue(2, 'B', 0);
  await bench.choose('N-best');
  await expect(bench.table('The best paths').getByRole('button')).toHaveCount(3);
});

test('a model entered by hand works a textbook exercise', async ({ bench, page }) => {
  await bench.button('More model actions').click();
  await page.getByRole('menuitem', { name: 'by hand' }).click();
  await bench.field('Tokens').fill('a b');
  await bench.choose('Potentials (multiplied)');
  for (const [pair, value] of Object.entries({ 'X, X': '8', 'Y, X': '6', 'Y, Y': '5' }))
    await bench.field(`Edges: ${pair}`).fill(value);
  await bench.button('Show its lattice').click();
  await expect(bench.caption).toContainText('X X has probability 0.400');

  await bench.tab('What if');
  await bench.button('Enter a model by hand').click();
  await bench.field('Edges: X, X').fill('0');
  await bench.field('Ends: stop, Y').fill('2');
  await bench.button('Show its lattice').click();
  await expect(bench.caption).toContainText('Y Y has probability 0.556');
});

test('dragging along the curve shows the lattice as it was', async ({ bench, page }) => {
  const trained = await bench.valueAt(1, 'B');
  const box = await bench.field('Iteration shown, on the objective curve').boundingBox();
  await page.mouse.move(box.x + box.width - 10, box.y + 20);
  await page.mouse.down();
  await page.mouse.move(box.x, box.y + 20, { steps: 30 });
  await page.mouse.up();
  await expect(page.getByText('At iteration 0')).toBeVisible();
  await bench.expectValue(1, 'B', 1 / 3);
  await bench.button('Latest').click();
  await bench.expectValue(1, 'B', trained);
});

test('a token is selected everywhere, and typed text needs no spaces or other columns', async ({
  bench,
  page,
}) => {
  await bench.editor('Training data').getByText('迎').click();
  await expect(bench.cell(4, 'M')).toHaveAttribute('aria-selected', 'true');
  await bench.cell(5, 'B').click();
  await expect(page.locator('.mark-token')).toHaveText('你 N E');
  await bench.editor('Type a sentence').fill('欢迎北京');
  await expect(bench.grid.getByRole('columnheader')).toHaveCount(4);
  await expect(bench.table('Features that fire')).toContainText('U02:V');
});

test("pictures and tables export, and the user's text stays text", async ({ bench, page }) => {
  await bench.train('=1+1 \\href{x}&_\n<b>% <i>\n', 'U0:%x[0,0]\nB');
  await bench.choose('Alpha');
  await expect(page.locator('.formula .katex')).toHaveCount(2);
  await expect(page.locator('.katex-error, .formula a')).toHaveCount(0);
  const saved = async (item) => (await bench.fromMenu('Export', item)).bytes;
  expect(String(await saved('Nodes as CSV'))).toContain(`1,"'=1+1",0.`);
  expect(String(await saved('Nodes as LaTeX'))).toContain('{\\textbackslash{}href\\{x\\}\\&\\_}');
  expect(
    String(await saved('Drawn edges as CSV'))
      .trim()
      .split('\n'),
  ).toHaveLength(5);
  expect(String(await saved('SVG'))).toMatch(/^<svg.*&lt;b&gt;%/s);
  expect((await saved('PNG')).readUInt32BE(16)).toBeGreaterThan(1000);
});

test('5,000 tokens, and 300 labels, build only what is in sight', async ({ bench, page }) => {
  const long = syntheticSequences({ count: 3000, length: 4, labelCount: 4 }).flat().slice(0, 5000);
  await bench.train(asText([long]), 'U0:%x[0,0]\nB');
  await bench.cell(2, 'L0').click();
  await page.keyboard.press('End');
  await expect(bench.cell(5000, 'L0')).toBeFocused();
  await expect(bench.cell(5000, 'L0')).toBeInViewport();
  expect(await bench.grid.getByRole('gridcell').count()).toBeLessThan(100);

  await bench.train(
    asText([
      Array.from({ length: 300 }, (_, k) => [`w${k}`, `L${k}`]).slice(0, 20),
      ...Array.from({ length: 280 }, (_, k) => [[`w${k}`, `L${k + 20}`]]),
    ]),
  );
  await expect(bench.grid).toHaveAttribute('aria-rowcount', '6');
  await bench.button('Show all 300 labels').click();
  await expect(bench.grid).toHaveAttribute('aria-rowcount', '301');
  expect(await bench.grid.getByRole('gridcell').count()).toBeLessThan(200);
});

for (const colorScheme of ['light', 'dark']) {
  test(`every view has sound formulas and no axe violations, in ${colorScheme}`, async ({ bench, page }) => {
    await page.emulateMedia({ colorScheme });
    for (const view of VIEWS) {
      await bench.choose(view);
      await bench.cell(1, 'B').click();
      for (const key of [
        'ArrowLeft',
        'ArrowRight',
        'ArrowRight',
        'e',
        'ArrowUp',
        'End',
        'ArrowDown',
        'ArrowRight',
      ]) {
        await page.keyboard.press(key);
        await expect(page.locator('.formula .katex')).toHaveCount(2);
        await expect(page.locator('.formula')).not.toContainText(/NaN|undefined/);
      }
      if (view === 'Beam') await bench.tab('What if');
      await bench.expectAccessible();
    }
  });
}
