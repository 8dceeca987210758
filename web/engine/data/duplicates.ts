import type { Corpus } from './corpus';
import { StringTable } from './strings';

/** For each corpus, a number for each token that equal words share, across the corpora too. */
export function numberWords(corpora: Corpus[]): Int32Array[] {
  const words = new StringTable();
  return corpora.map(({ cells, cellIds, columnCount, lines }) => {
    const wordOfCell = new Int32Array(cells.size).fill(-1);
    return lines.map((_, token) => {
      const cell = cellIds[token * columnCount];
      if (wordOfCell[cell] < 0) wordOfCell[cell] = words.intern(cells.bytes(cell));
      return wordOfCell[cell];
    });
  });
}

/** For each corpus, a number for each sequence that sequences of the same words share. */
export function groupOfEachSequence(corpora: Corpus[]): Int32Array[] {
  const sentences = new StringTable();
  return numberWords(corpora).map((words, k) => {
    const starts = corpora[k].sequenceStarts;
    const bytes = new Uint8Array(words.buffer);
    return starts.subarray(1).map((end, s) => sentences.intern(bytes, 4 * starts[s], 4 * end));
  });
}
