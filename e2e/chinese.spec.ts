import { expect } from '@playwright/test';
import { readdirSync, readFileSync } from 'node:fs';
import { test as base } from './workbench';

const CHINESE = Object.assign(
  {},
  ...readdirSync('web/locales/zh').map((file) => JSON.parse(readFileSync(`web/locales/zh/${file}`, 'utf8'))),
);

/** Names, keys and symbols that Chinese text writes in Latin letters too. */
const BORROWED = new Set(
  `Workbench English Baum Welch Adam best conlleval exp log max Ctrl Enter Shift Home End Page Down Escape
   Unicode Windows Latin Big Up ms`.split(/\s+/),
);

/** All that is shown or spoken, but the user's own text. */
function textsOnPage() {
  const isOwn = (element) => !element.closest('script, style, noscript, code, pre, .cm-line, .katex-mathml');
  return [...document.body.querySelectorAll('*')].flatMap((element) => [
    ...['aria-label', 'title', 'placeholder', 'aria-placeholder'].map(
      (name) => element.getAttribute(name) ?? '',
    ),
    ...[...element.childNodes].map((node) => (node instanceof Text && isOwn(element) ? node.data : '')),
  ]);
}

/** The page's controls, found by the Chinese of their English names. */
function inChinese(bench) {
  const { page } = bench;
  return {
    press: (name) => bench.button(CHINESE[name]).first().click(),
    choose: (name) => bench.choose(CHINESE[name]),
    tab: (name) => bench.tab(CHINESE[name]),
    editor: (name) => bench.editor(CHINESE[name]),
    field: (name) => bench.field(CHINESE[name]),
    panel: (name) => page.locator('.panel-tabs').getByText(CHINESE[name], { exact: true }).click(),
    /** Waits for something that shows the view is drawn, and then looks for English. */
    async check(sign) {
      await expect((typeof sign === 'string' ? page.getByText(sign) : sign).first()).toBeVisible();
      const isEnglish = (text) =>
        text.match(/(?<![A-Za-z])[A-Z]?[a-z]{2,}(?![A-Za-z])/g)?.some((word) => !BORROWED.has(word));
      expect([...new Set(await page.evaluate(textsOnPage))].filter(isEnglish)).toEqual([]);
    },
  };
}

const test = base.extend({ zh: ({ bench }, provide) => provide(inChinese(bench)) });

test.describe('in a Chinese browser', () => {
  test.use({ locale: 'zh-CN' });

  test('the lattice has no English in any view, step or tab', async ({ bench, zh, page }) => {
    await expect(page.locator('html')).toHaveAttribute('lang', 'zh-CN');
    await expect(bench.caption).toHaveText(/^维特比路径“B E B M E”的概率为 0\.13\d。它就是标准答案。$/);
    for (const view of ['Scores', 'Alpha', 'Beta', 'Marginals', 'Viterbi', 'Beam', 'N-best', 'Gradient']) {
      await zh.choose(view);
      for (const scale of view === 'Gradient' ? [] : ['Log', 'Raw', 'Normalised']) {
        await zh.choose(scale);
        await zh.check(page.locator('.katex'));
      }
      const place = zh.field('Place in the animation');
      const last = (await place.count()) > 0 ? Number(await place.getAttribute('max')) : -1;
      for (let step = 0; step <= last; step++) {
        await place.fill(String(step));
        await zh.check(bench.caption);
      }
    }
    await zh.choose('Marginals');
    await zh.press('Pin');
    await zh.tab('What if');
    await zh.press('choose a span here');
    await zh.check('片段的概率');
    await bench.expectAccessible();
    await zh.tab('Paths');
    await zh.choose('Brute force');
    await zh.check('乘法次数');
    await zh.choose('Samples');
    await zh.press('Draw one');
    await zh.check('采样 1 条路径之后');
    await zh.press('Export');
    const { bytes } = await bench.downloaded(() =>
      page.getByRole('menuitem', { name: '图片（SVG）' }).click(),
    );
    expect(bytes.toString()).toMatch(/起点.*终点.*边缘概率.*标准答案/s);
  });

  test('no panel has English, or an accessibility fault', async ({ bench, zh, page }) => {
    const check = async (sign) => {
      await zh.check(sign);
      await bench.expectAccessible();
    };
    const finished = () => expect(bench.button('开始')).toBeVisible({ timeout: 100_000 });
    await zh.press('Projects and examples');
    await page
      .getByRole('dialog')
      .getByRole('button', { name: CHINESE['Chinese word segmentation'] })
      .click();
    await expect(page.getByText('450 个句子')).toBeVisible();
    await zh.panel('Evaluate');
    await check('按置信度从高到低排列');
    await zh.panel('Weights');
    await check('最支持');
    await page.locator('label[data-control="penalty"] input').fill('5');
    await zh.panel('Runs');
    await check('配对自助法');
    await zh.panel('Tag');
    await zh.editor('Text to tag').fill('北京欢迎你');
    await check(page.locator('.pane .chip'));
    await zh.panel('Experiments');
    for (const study of [
      'Worth of each line',
      'Penalty sweep',
      'Cross-validation',
      'Learning curve',
      'Suggest lines',
    ]) {
      await zh.choose(study);
      await zh.check(page.locator('.board .empty'));
      await zh.press('Start');
      await expect(page.getByRole('table')).toBeVisible({ timeout: 100_000 });
      await finished();
      await check(page.getByRole('table'));
    }
    await zh.panel('Compare');
    await zh.choose('Landscape');
    await check('两个权重与下降路径');
  });

  test('comparisons, menus, dialogs and errors have no English', async ({ bench, zh, page }) => {
    await zh.panel('Compare');
    for (const [contest, sign] of [
      ['Models', '查看网格'],
      ['Race', '最终差距'],
    ]) {
      await zh.choose(contest);
      await zh.press('Start');
      await expect(page.getByText(sign).first()).toBeVisible();
      await expect(bench.button('开始')).toBeVisible();
      await zh.check(sign);
      await bench.expectAccessible();
    }
    await zh.panel('Lattice');
    for (const opener of [
      'Keys',
      'Settings',
      'Format, label column and split',
      'Add lines',
      'More model actions',
    ]) {
      await zh.press(opener);
      const opened = page.locator('[role="dialog"], [role="menu"]');
      await zh.check(opened);
      await page.keyboard.press('Escape');
      await expect(opened).toBeHidden();
    }
    await zh.tab('What if');
    await zh.press('Enter a model by hand');
    await zh.check('把习题中的数字抄进来');
    await page.keyboard.press('Escape');

    const upload = (kind, bytes) =>
      zh.field(kind).setInputFiles({ name: '文件', mimeType: 'text/plain', buffer: Buffer.from(bytes) });
    await upload('data file', [0xb1, 0xb1, 32, 66, 10]);
    await zh.check('这个文件是什么编码');
    await page.keyboard.press('Escape');
    await upload('model file', '不是模型');
    await zh.check('“文件”未能打开：这不是 CRF++ 的模型文件');
    await zh.editor('Template').fill('U00:%x[0,7]');
    await zh.check('%x[0,7] 要读第 7 列，而数据只有 3 列');
    await zh.editor('Template').fill('');
    await page.keyboard.type('U');
    await zh.check('当前位置的词元');
    await page.keyboard.type(':%');
    await zh.check('匹配到的文本');
    await zh.editor('Training data').fill('北 N B\n京 E\n欢 V B\n');
    await zh.check('第 2 行：这一行有 2 列，而其他行有 3 列。');
  });
});

test('English readers download no Chinese, and a stored choice outlives a reload', async ({
  bench,
  page,
}) => {
  const fetched = () =>
    page.evaluate(() => performance.getEntriesByType('resource').some(({ name }) => /\/chinese-/.test(name)));
  expect(await fetched()).toBe(false);
  await bench.button('中文').click();
  await expect(bench.button('English')).toBeFocused();
  expect(await fetched()).toBe(true);
  await page.reload();
  await expect(bench.status).toContainText('已停止');
});

test('a switch keeps the text, its undo history, the model and the place, and rewords what is wrong', async ({
  bench,
  zh,
  page,
}) => {
  await bench.choose('Alpha');
  await bench.button('Forward one').click();
  const objective = /objective (\S+)/.exec(await bench.status.textContent())[1];
  await bench.editor('Training data').press('Control+End');
  await page.keyboard.insertText('呀 B');
  await expect(page.getByRole('alert')).toContainText('this row has 2 columns');

  await bench.button('中文').click();
  await expect(page.getByRole('alert')).toHaveText('第 6 行：这一行有 2 列，而其他行有 3 列。');
  await expect(bench.status).toContainText(`目标函数 ${objective}`);
  await expect(bench.caption).toHaveText('“北”处的标签“B”的 α 就是它自己的势函数值。');
  await expect(zh.editor('Training data')).toContainText('呀 B');
  await bench.button('English').click();
  await expect(page.getByRole('alert')).toContainText('this row has 2 columns');
  await bench.editor('Training data').press('Control+z');
  await expect(bench.editor('Training data')).not.toContainText('呀');
  await expect(page.getByRole('alert')).toBeHidden();
});

test.describe('an input method', () => {
  /** Types the letters one by one, and after each lets the page's timers run for longer than it waits to retrain. */
  async function compose(page, letters, meanwhile, chosen) {
    const session = await page.context().newCDPSession(page);
    await page.clock.install();
    for (let end = 1; end <= letters.length; end++) {
      await session.send('Input.imeSetComposition', {
        text: letters.slice(0, end),
        selectionStart: end,
        selectionEnd: end,
      });
      await page.clock.runFor(1000);
    }
    await meanwhile();
    await session.send('Input.insertText', { text: chosen });
  }

  test('composes in the data, which is checked and trained on only afterwards', async ({ bench, page }) => {
    const editor = bench.editor('Training data');
    await editor.press('Control+End');
    await compose(
      page,
      'men',
      async () => {
        await expect(editor.locator('.cm-line').last()).toHaveText('men');
        await expect(page.getByRole('alert')).toBeHidden();
        await expect(page.getByText('Changed since this run')).toBeHidden();
      },
      '们',
    );
    await page.keyboard.type(' N E');
    await expect(editor.locator('.cm-line').last()).toHaveText('们 N E');
    await expect(bench.grid.getByRole('columnheader').last()).toContainText('们');
  });

  test('composes in the template, where Ctrl+Enter meanwhile does not train', async ({ bench, page }) => {
    const editor = bench.editor('Template');
    await bench.button('Step from 0').click();
    await expect(bench.status).toContainText('Paused');
    await editor.press('Control+End');
    await page.keyboard.type('# ');
    await compose(
      page,
      'zhu',
      async () => {
        await editor.dispatchEvent('keydown', {
          key: 'Enter',
          code: 'Enter',
          ctrlKey: true,
          isComposing: true,
        });
        await expect(editor.locator('.cm-line').last()).toHaveText('# zhu');
      },
      '注',
    );
    await expect(editor.locator('.cm-line').last()).toHaveText('# 注');
    await expect(bench.status).toContainText('Paused');
  });

  test('composes a typed sentence, whose letters never become tokens', async ({ bench, page }) => {
    const tokens = bench.grid.locator('.token-text');
    await bench.editor('Type a sentence').focus();
    await compose(
      page,
      'nihao',
      async () => {
        await expect(bench.editor('Type a sentence')).toHaveValue('nihao');
        await expect(tokens.first()).toHaveText('1北');
      },
      '你好',
    );
    await expect(bench.editor('Type a sentence')).toHaveValue('你好');
    await expect(tokens).toHaveText(['1你', '2好']);
  });
});
