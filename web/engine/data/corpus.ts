import { indices, IntList, range } from '../arrays';
import { InputError } from '../errors';
import { seededRandom, shuffle } from '../random';
import { StringTable, toBytes } from './strings';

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
export function labelsOf({ cells, cellIds, columnCount }: Corpus): string[] {
  const ids = new Set<number>();
  for (let i = columnCount - 1; i < cellIds.length; i += columnCount) ids.add(cellIds[i]);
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
    throw new InputError('data', 'a split needs at least two sequences; a blank line ends a sequence');
  const held = Math.min(count - 1, Math.max(1, Math.round(count * share)));
  const order = shuffle(indices(count), seededRandom(seed));
  return {
    train: selectSequences(corpus, order.subarray(held).toSorted()),
    test: selectSequences(corpus, order.subarray(0, held).toSorted()),
  };
}

/** Sequences of rows, all of one width, as if written one to a line with a blank line between sequences. */
export function corpusOfRows(sequences: string[][][]): Corpus {
  const cells = new StringTable();
  const [cellIds, lines, sequenceStarts] = [new IntList(), new IntList(), new IntList()];
  sequenceStarts.push(0);
  for (const rows of sequences) {
    for (const row of rows) {
      lines.push(lines.length + sequenceStarts.length);
      for (const cell of row) cellIds.push(cells.intern(toBytes(cell)));
    }
    sequenceStarts.push(lines.length);
  }
  const columnCount = sequences[0]?.[0].length ?? 0;
  return {
    cells,
    columnCount,
    cellIds: cellIds.toArray(),
    lines: lines.toArray(),
    sequenceStarts: sequenceStarts.toArray(),
  };
}

/** The sequence and position of the token on a line of the text, if there is one. */
export function tokenOnLine(
  { lines, sequenceStarts }: Corpus,
  line: number,
): { sequence: number; position: number } | undefined {
  const token = lines.indexOf(line);
  if (token < 0) return undefined;
  const sequence = sequenceStarts.findLastIndex((start) => start <= token);
  return { sequence, position: token - sequenceStarts[sequence] };
}
