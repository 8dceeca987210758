import { InputError } from '../errors';
import { t } from '../language';
import { counted, quoted } from '../wording';
import { corpusOfRows } from './builder';
import { checkTextSize, parseColumns } from './columns';
import { type Corpus, rowOf, rowsOf, sequenceCount, tokenCount } from './corpus';
import { wordsOf } from './formats/sentences';
import { toBytes } from './strings';

/** What is known of the text that a model expects. */
export interface Expectation {
  /** The columns that the templates read. */
  columnCount: number;
  labels: string[];
  /** Whether tokens are single characters, as in word segmentation. */
  byCharacter: boolean;
  /** Training data, from which the other columns of a bare token are taken. */
  known?: Corpus;
}

export interface TypedSentence {
  sentence: Corpus;
  isLabelled: boolean;
  /** How many tokens had columns filled in. */
  completed: number;
}

// Not a likely cell of real data, whose features would then fire.
const UNKNOWN_CELL = '<unknown>';

/**
 * One line is tokens parted by spaces, each `word` or `word/column/.../label`. Several lines are rows of
 * column data.
 */
export function parseTypedSentence(text: string, expected: Expectation): TypedSentence {
  const typed = /[^\r\n][\r\n]+[^\r\n]/.test(text) ? columnRows(text) : tokenRows(text, expected);
  if (typed.length === 0) throw new InputError('test', t`type a sentence`);
  const isLabelled =
    typed.every((row) => row.length > expected.columnCount) &&
    typed.some((row) => expected.labels.includes(row.at(-1)!));
  if (isLabelled && typed.every((row) => row.length === typed[0].length))
    return { sentence: corpusOfRows([typed]), isLabelled, completed: 0 };

  return {
    sentence: completeRows([typed], expected),
    isLabelled: false,
    completed: typed.filter((row) => row.length < expected.columnCount).length,
  };
}

/** Text to be tagged: a sentence a line. */
export function parseRawText(text: string, expected: Expectation): Corpus {
  checkTextSize(text.length, 'test');
  return completeRows(
    text.split(/\r\n?|\n/).map((line) => bareTokens(line, expected.byCharacter)),
    expected,
  );
}

/** Gives every row just the columns that the model reads. Those that it lacks come from the training data. */
function completeRows(sequences: string[][][], { columnCount, known }: Expectation): Corpus {
  const short = sequences.flat().filter((row) => row.length < columnCount);
  if (short.length > 0 && !known) {
    throw new InputError(
      'test',
      t`the model reads ${counted(columnCount, 'column')}, but ${quoted(short[0][0])} has ${short[0].length}; give the others too, as in ${short[0][0]}${'/…'.repeat(columnCount - 1)}`,
    );
  }
  const usual =
    known && short.length > 0 ? usualRows(known, [...new Set(short.map(([token]) => token))]) : undefined;
  const complete = (row: string[]) =>
    Array.from(
      { length: columnCount },
      (_, column) => row[column] ?? usual?.get(row[0])?.[column] ?? UNKNOWN_CELL,
    );
  return corpusOfRows(sequences.map((rows) => rows.map(complete)));
}

function bareTokens(text: string, byCharacter: boolean): string[][] {
  return wordsOf(text)
    .flatMap((word) => (byCharacter ? Array.from(word) : [word]))
    .map((token) => [token]);
}

function columnRows(text: string): string[][] {
  const corpus = parseColumns(text, 'test');
  if (sequenceCount(corpus) > 1)
    throw new InputError('test', t`a blank line starts a second sentence; the lattice shows one`);
  return tokenCount(corpus) === 0 ? [] : rowsOf(corpus, 0);
}

function tokenRows(text: string, { columnCount, labels, byCharacter }: Expectation): string[][] {
  const line = text.replace(/[\r\n]/g, '');
  const split = wordsOf(line).map((word) => word.split('/'));
  // A slash parts columns only if it does so for every token, so that "1/2" stays a word.
  const [first] = split;
  const hasColumns =
    split.every((cells) => cells.length > 1 && cells.length === first.length && !cells.includes('')) &&
    (columnCount > 1 || split.some((cells) => labels.includes(cells.at(-1)!)));
  return hasColumns ? split : bareTokens(line, byCharacter);
}

/** The commonest row that starts with each token. */
function usualRows(corpus: Corpus, tokens: string[]): Map<string, string[]> {
  const tallies = new Map(
    tokens.map((token) => [corpus.cells.find(toBytes(token)), new Map<string, number>()]),
  );
  const best = new Map<string, { row: string[]; count: number }>();
  for (let token = 0; token < tokenCount(corpus); token++) {
    const tally = tallies.get(corpus.cellIds[token * corpus.columnCount]);
    if (!tally) continue;
    const row = rowOf(corpus, token).slice(0, -1);
    const count = (tally.get(row.join('\t')) ?? 0) + 1;
    tally.set(row.join('\t'), count);
    if (count > (best.get(row[0])?.count ?? 0)) best.set(row[0], { row, count });
  }
  return new Map([...best].map(([token, { row }]) => [token, row]));
}
