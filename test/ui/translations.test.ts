import { readdirSync, readFileSync } from 'node:fs';
import { parseAst } from 'vite';
import { afterEach, expect, test } from 'vitest';
import { parseColumns } from '../../web/engine/data/columns';
import { type Catalogue, setCatalogue } from '../../web/engine/language';
import { counted } from '../../web/engine/wording';
import { preferredOf } from '../../web/ui/language/language';

type Node = { type?: string } & Record<string, unknown>;
interface Tagged {
  tag: { name?: string };
  quasi: { quasis: { value: { cooked: string } }[] };
}

const isFunction = ({ type = '' }: Node) => type.includes('Function');

/** The key of each t`…` and tx`…` under a node, and whether it waits for a call. */
function* templatesIn(node: Node, isInFunction = false): Generator<{ key: string; isInFunction: boolean }> {
  if (node.type === 'TaggedTemplateExpression') {
    const { tag, quasi } = node as unknown as Tagged;
    const pieces = quasi.quasis.map(({ value }) => value.cooked);
    if (tag.name === 't' || tag.name === 'tx')
      yield { key: pieces.reduce((key, piece, index) => `${key}{${index - 1}}${piece}`), isInFunction };
  }
  for (const child of Object.values(node))
    if (child && typeof child === 'object')
      yield* templatesIn(child as Node, isInFunction || isFunction(node));
}

const templates = readdirSync('web', { recursive: true, encoding: 'utf8' })
  .filter((file) => /\.tsx?$/.test(file))
  .flatMap((file) => {
    const program = parseAst(readFileSync(`web/${file}`, 'utf8'), {
      lang: file.endsWith('x') ? 'tsx' : 'ts',
    });
    return Array.from(templatesIn(program as unknown as Node), (template) => ({ file, ...template }));
  });

const entries = readdirSync('web/locales/zh').flatMap((file) =>
  Object.entries(JSON.parse(readFileSync(`web/locales/zh/${file}`, 'utf8')) as Catalogue).map(
    ([key, chinese]) => ({ file, key, chinese }),
  ),
);
const chinese = Object.fromEntries(entries.map(({ key, chinese }) => [key, chinese]));

const listed = (found: { file: string; key: string }[]) => found.map(({ file, key }) => `${file}: ${key}`);
const placeholdersOf = (text: string) => [...new Set(text.match(/\{\d+\}/g))].toSorted().join();

afterEach(() => setCatalogue({}));

test('every text has its Chinese', () => {
  expect(templates.length).toBeGreaterThan(100);
  expect(listed(templates.filter(({ key }) => !Object.hasOwn(chinese, key)))).toEqual([]);
});

test('no text is worded as its module loads, before the language is known', () => {
  expect(listed(templates.filter(({ isInFunction }) => !isInFunction))).toEqual([]);
});

test('no entry is unused', () => {
  const used = new Set(templates.map(({ key }) => key));
  expect(listed(entries.filter(({ key }) => !used.has(key)))).toEqual([]);
});

test('a key stands in one file only', () => {
  const repeated = entries.filter((entry) =>
    entries.some((other) => other !== entry && other.key === entry.key),
  );
  expect(listed(repeated)).toEqual([]);
});

test('the Chinese has the placeholders of its English', () => {
  const unlike = entries.filter(({ key, chinese }) => placeholdersOf(key) !== placeholdersOf(chinese));
  expect(listed(unlike)).toEqual([]);
});

test('a count has a plural in English and a measure word in Chinese', () => {
  const counts = () => [counted(1, 'path'), counted(1200, 'token')];
  expect(counts()).toEqual(['1 path', '1,200 tokens']);
  setCatalogue(chinese);
  expect(counts()).toEqual(['1 条路径', '1,200 个词元']);
});

test("the engine's errors follow the language", () => {
  setCatalogue(chinese);
  expect(() => parseColumns('a X\nb c Y\nd X\n', 'data')).toThrow('第 2 行：这一行有 3 列，而其他行有 2 列');
});

test.each([
  [['zh-TW', 'en'], 'zh'],
  [['de', 'zh-Hans-CN'], 'zh'],
  [['en-GB', 'zh'], 'en'],
  [['fr'], 'en'],
])('a browser that asks for %j gets %s', (tags, language) => expect(preferredOf(tags)).toBe(language));
