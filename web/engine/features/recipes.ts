// The usual template lines, for the editor's menu and for the search that suggests lines.
import { t } from '../language';
import { linesOf, scanLine, spellMacro } from './syntax';
import { withMinus } from '../wording';

/** A line without its id. */
export interface Recipe {
  kind: 'U' | 'B';
  body: string;
  meaning: string;
}

const SHAPES: [pattern: string, describe: (cell: string) => string][] = [
  ['^\\u', (cell) => t`${cell} starts with a capital`],
  ['^\\u+$', (cell) => t`${cell} is all capitals`],
  ['\\d', (cell) => t`${cell} has a digit`],
  ['^\\p+$', (cell) => t`${cell} is punctuation`],
  ['.-.', (cell) => t`${cell} has a hyphen`],
];

const signed = (row: number) => (row > 0 ? `+${row}` : withMinus(String(row)));
const nameOf = (column: number) => (column === 0 ? t`token` : t`column ${column}`);

export function cells(column: number, ...rows: number[]): Recipe {
  const name = nameOf(column);
  return {
    kind: 'U',
    body: rows.map((row) => `%x[${row},${column}]`).join('/'),
    meaning:
      rows.length === 1 && rows[0] === 0 ? t`${name} here` : t`${name} at ${rows.map(signed).join(', ')}`,
  };
}

export const across = (row: number, column: number): Recipe => ({
  kind: 'U',
  body: `%x[0,0]/%x[${row},${column}]`,
  meaning: t`token with ${cells(column, row).meaning}`,
});

export const windowOf = (column: number): Recipe[] => [0, -1, 1, -2, 2].map((row) => cells(column, row));
export const pairsOf = (column: number): Recipe[] =>
  [
    [-1, 0],
    [0, 1],
    [-1, 1],
    [-2, -1],
    [1, 2],
  ].map((rows) => cells(column, ...rows));
export const triplesOf = (column: number): Recipe[] =>
  [-1, -2, 0].map((row) => cells(column, row, row + 1, row + 2));

export const lowerCase = (row = 0): Recipe => ({
  kind: 'U',
  body: `%X[${row},0]`,
  meaning: t`lower-cased ${cells(0, row).meaning}`,
});

function describeAffix(side: 'first' | 'last', length: number, cell: string): string {
  if (length === 1) return side === 'first' ? t`first letter of the ${cell}` : t`last letter of the ${cell}`;
  return side === 'first'
    ? t`first ${length} letters of the ${cell}`
    : t`last ${length} letters of the ${cell}`;
}

export const affixes = (side: 'first' | 'last', lengths: number[], row = 0): Recipe[] =>
  lengths.map((length) => ({
    kind: 'U',
    body: `%M[${row},0,"${side === 'first' ? `^${'.?'.repeat(length)}` : `${'.?'.repeat(length)}$`}"]`,
    meaning: describeAffix(side, length, cells(0, row).meaning),
  }));

export const shapes = (row = 0): Recipe[] =>
  SHAPES.map(([pattern, describe]) => ({
    kind: 'U',
    body: `%t[${row},0,"${pattern}"]`,
    meaning: describe(cells(0, row).meaning),
  }));

export const TRANSITIONS: Recipe = {
  kind: 'B',
  body: '',
  get meaning() {
    return t`label transitions`;
  },
};
export const BIAS: Recipe = {
  kind: 'U',
  body: '',
  get meaning() {
    return t`how common each label is`;
  },
};

/** Those of the recipes that no line of the template reads already. */
export function missingFrom(template: string, recipes: Recipe[]): Recipe[] {
  const signature = (line: string) => {
    const { kind, macros } = scanLine(line);
    return kind + macros.map(spellMacro).toSorted().join();
  };
  const present = new Set(linesOf(template).map(signature));
  return recipes.filter(({ kind, body }) => !present.has(signature(kind + body)));
}

/** The template with the recipes added at its end, each under an id of its own. */
export function withRecipes(template: string, recipes: Recipe[]): string {
  let id = Math.max(
    -1,
    ...Array.from(template.matchAll(/^\s*[ub*](\d{1,9})/gim), ([, digits]) => Number(digits)),
  );
  const lines = recipes.map(({ kind, body }) =>
    body === '' ? (kind === 'B' ? 'B' : 'Ubias') : `${kind}${String(++id).padStart(2, '0')}:${body}`,
  );
  return `${template}${template === '' || template.endsWith('\n') ? '' : '\n'}${lines.map((line) => `${line}\n`).join('')}`;
}
