import type { Text } from '@codemirror/state';
import type { Format } from '../../engine/data/formats/format';
import type { Sentence } from '../../worker/protocol';

/** Where each cell of each token on one line of the text stands, found by reading along the line. */
export function cellRanges({ rows, source, gold }: Sentence, text: Text, line: number, format?: Format) {
  if (line > text.lines) return [];
  const { text: content } = text.line(line);
  let at = format === 'conllu' ? content.indexOf('\t') : 0;
  return rows.flatMap((row, position) => {
    if (source?.lines[position] !== line) return [];
    // Only word/TAG text has labels between one token's cells and the next's.
    return (gold && format !== 'slashed' ? row.slice(0, -1) : row).flatMap((cell, column) => {
      const from = content.indexOf(cell, at);
      return from < 0 ? [] : [{ position, column, from, to: (at = from + cell.length) }];
    });
  });
}
