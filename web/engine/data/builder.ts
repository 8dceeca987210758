import { IntList } from '../arrays';
import { InputError, type InputSource } from '../errors';
import { t } from '../language';
import { LIMITS } from '../limits';
import { grouped } from '../wording';
import type { Corpus } from './corpus';
import { StringTable, toBytes } from './strings';

/** Gathers a corpus a token at a time. */
export class CorpusBuilder {
  readonly cells = new StringTable();
  readonly cellIds: IntList;
  private readonly lines = new IntList();
  private readonly sequenceStarts = new IntList();
  private readonly idsByText = new Map<string, number>();
  private inSequence = false;

  constructor(
    private readonly source: InputSource,
    expectedCells?: number,
  ) {
    this.cellIds = new IntList(expectedCells);
  }

  /** The token's cells are whatever is added to `cellIds` next. */
  startToken(line: number): void {
    if (this.lines.length === LIMITS.tokens) {
      throw new InputError(
        this.source,
        t`the data goes past the limit of ${grouped(LIMITS.tokens)} tokens`,
        line,
      );
    }
    if (!this.inSequence) this.sequenceStarts.push(this.lines.length);
    this.inSequence = true;
    this.lines.push(line);
  }

  addRow(row: string[], line: number): void {
    this.startToken(line);
    for (const cell of row) {
      let id = this.idsByText.get(cell);
      if (id === undefined) this.idsByText.set(cell, (id = this.cells.intern(toBytes(cell))));
      this.cellIds.push(id);
    }
  }

  endSequence(): void {
    this.inSequence = false;
  }

  finish(): Corpus {
    const { cells, cellIds, lines, sequenceStarts } = this;
    sequenceStarts.push(lines.length);
    const columnCount = cellIds.length / lines.length || 0;
    return {
      cells,
      columnCount,
      cellIds: cellIds.toArray(),
      lines: lines.toArray(),
      sequenceStarts: sequenceStarts.toArray(),
    };
  }
}

/** Sequences of rows, all of one width. Each token's line is its sequence's number. */
export function corpusOfRows(sequences: string[][][]): Corpus {
  const builder = new CorpusBuilder('test');
  sequences.forEach((rows, index) => {
    for (const row of rows) builder.addRow(row, index + 1);
    builder.endSequence();
  });
  return builder.finish();
}
