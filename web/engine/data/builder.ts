import { IntList } from '../arrays';
import { InputError, type InputSource } from '../errors';
import { t } from '../language';
import { LIMITS } from '../limits';
import { grouped } from '../wording';
import type { Corpus } from './corpus';
import { StringTable, toBytes } from './strings';

export const tooManyTokens = (source: InputSource, line: number): InputError =>
  new InputError(source, t`the data goes past the limit of ${grouped(LIMITS.tokens)} tokens`, line);

/** Gathers a corpus a token at a time. */
export class CorpusBuilder {
  private readonly cells = new StringTable();
  private readonly cellIds = new IntList();
  private readonly lines = new IntList();
  private readonly sequenceStarts = new IntList();
  private readonly idsByText = new Map<string, number>();
  private inSequence = false;

  constructor(private readonly source: InputSource) {}

  addRow(row: string[], line: number): void {
    if (this.lines.length === LIMITS.tokens) throw tooManyTokens(this.source, line);
    if (!this.inSequence) this.sequenceStarts.push(this.lines.length);
    this.inSequence = true;
    this.lines.push(line);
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
