import { indices, IntList, range } from '../arrays';
import { InputError } from '../errors';
import { t } from '../language';
import { seededRandom, shuffle } from '../random';
import { type StringTable, toBytes } from './strings';

/** Sequences of tokens, each token a row of cells. In labelled data the last column is the label. */
export interface Corpus {
  cells: StringTable;
  columnCount: number;
  /** Row by row, `columnCount` to a token. */
  cellIds: Int32Array;
  /** One more than there are sequences. */
  sequenceStarts: Int32Array;
  /** Each token's line in the text, counted from 1. */
  lines: Int32Array;
}

export const tokenCount = (corpus: Corpus): number => corpus.lines.length;
export const sequenceCount = (corpus: Corpus): number => corpus.sequenceStarts.length - 1;

export function rowOf({ cells, cellIds, columnCount }: Corpus, token: number): string[] {
  return range(columnCount).map((column) => cells.text(cellIds[token * columnCount + column]));
}

export function rowsOf(corpus: Corpus, sequence: number): string[][] {
  const first = corpus.sequenceStarts[sequence];
  return range(corpus.sequenceStarts[sequence + 1] - first).map((i) => rowOf(corpus, first + i));
}

/** The distinct cells of the last column, in the order of their UTF-8 bytes. */
export function labelsOf({ cells, cellIds, columnCount, lines }: Corpus): string[] {
  const ids = new Set<number>();
  for (let token = 1; token <= lines.length; token++) ids.add(cellIds[token * columnCount - 1]);
  return [...ids].toSorted((a, b) => cells.compare(a, b)).map((id) => cells.text(id));
}

/** Each token's last cell as an index into `labels`, or -1. */
export function goldLabels(corpus: Corpus, labels: string[]): Int32Array {
  const { cells, cellIds, columnCount } = corpus;
  const labelOfCell = new Int32Array(cells.size).fill(-1);
  labels.forEach((label, index) => {
    const id = cells.find(toBytes(label));
    if (id >= 0) labelOfCell[id] = index;
  });
  const gold = new Int32Array(tokenCount(corpus));
  for (let token = 0; token < gold.length; token++)
    gold[token] = labelOfCell[cellIds[(token + 1) * columnCount - 1]];
  return gold;
}

export function selectSequences(corpus: Corpus, sequences: Iterable<number>): Corpus {
  const { columnCount } = corpus;
  const [cellIds, lines, sequenceStarts] = [new IntList(), new IntList(), new IntList()];
  sequenceStarts.push(0);
  for (const sequence of sequences) {
    for (let token = corpus.sequenceStarts[sequence]; token < corpus.sequenceStarts[sequence + 1]; token++) {
      lines.push(corpus.lines[token]);
      for (let column = 0; column < columnCount; column++)
        cellIds.push(corpus.cellIds[token * columnCount + column]);
    }
    sequenceStarts.push(lines.length);
  }
  return {
    ...corpus,
    cellIds: cellIds.toArray(),
    lines: lines.toArray(),
    sequenceStarts: sequenceStarts.toArray(),
  };
}

/** Holds out a seeded share of the sequences. Both parts keep the text's order. */
export function splitCorpus(corpus: Corpus, share: number, seed: number): { train: Corpus; test: Corpus } {
  const count = sequenceCount(corpus);
  if (count < 2)
    throw new InputError('data', t`a split needs at least two sequences; a blank line ends a sequence`);
  const held = Math.min(count - 1, Math.max(1, Math.round(count * share)));
  const order = shuffle(indices(count), seededRandom(seed));
  return {
    train: selectSequences(corpus, order.subarray(held).toSorted()),
    test: selectSequences(corpus, order.subarray(0, held).toSorted()),
  };
}

export function withoutFirstToken(corpus: Corpus): Corpus {
  const { cellIds, columnCount, lines, sequenceStarts } = corpus;
  const starts = sequenceStarts
    .subarray(sequenceStarts[1] === 1 ? 1 : 0)
    .map((start) => Math.max(0, start - 1));
  return {
    ...corpus,
    cellIds: cellIds.subarray(columnCount),
    lines: lines.subarray(1),
    sequenceStarts: starts,
  };
}

export function selectColumns(corpus: Corpus, columns: number[]): Corpus {
  const cellIds = new Int32Array(tokenCount(corpus) * columns.length);
  for (let k = 0; k < cellIds.length; k++) {
    cellIds[k] =
      corpus.cellIds[Math.floor(k / columns.length) * corpus.columnCount + columns[k % columns.length]];
  }
  return { ...corpus, cellIds, columnCount: columns.length };
}

/** Whether nearly every token is one character, as in word segmentation. */
export function isByCharacter(corpus: Corpus): boolean {
  const sample = range(Math.min(tokenCount(corpus), 2000)).map((token) => rowOf(corpus, token)[0]);
  return sample.filter((token) => Array.from(token).length === 1).length > 0.9 * sample.length;
}

export function placeOf({ sequenceStarts }: Corpus, token: number): { sequence: number; position: number } {
  const sequence = sequenceStarts.findLastIndex((start) => start <= token);
  return { sequence, position: token - sequenceStarts[sequence] };
}
