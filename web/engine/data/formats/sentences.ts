// Formats with a sentence a line.
import type { InputSource } from '../../errors';
import { t } from '../../language';
import { quoted } from '../../wording';
import { CorpusBuilder } from '../builder';
import { RowFaults } from '../row-faults';

const UNSPACED_SCRIPT = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u;

export const wordsOf = (line: string): string[] =>
  line.split(/[ \t\u00a0\u3000]+/).filter((word) => word !== '');

const shareOf = <Item>(items: Item[], holds: (item: Item) => boolean) =>
  items.filter(holds).length / items.length;

/** Whether CRF++ would take these lines. */
export function hasEvenColumns(lines: string[]): boolean {
  const widths = lines.map((line) => line.match(/[^ \t]+/g)?.length ?? 0).filter(Boolean);
  return widths.every((width) => width > 1 && width === widths[0]);
}

export function looksSlashed(lines: string[]): boolean {
  const share = shareOf(lines.flatMap(wordsOf), (word) => /.\/[^/]+$/.test(word));
  return share >= (hasEvenColumns(lines) ? 1 : 0.7);
}

/** Column data has rows of one width, and its last column is a label, which is seldom in such a script. */
export function looksSegmented(lines: string[]): boolean {
  const rows = lines.map(wordsOf).filter((row) => row.length > 0);
  const sameWidth = Math.max(
    ...rows.slice(0, 20).map(({ length }) => shareOf(rows, (row) => row.length === length)),
  );
  const lastWordOf = (row: string[]) => row.findLast((word) => /[\p{L}\p{N}]/u.test(word)) ?? '';
  const isRagged =
    rows.length === 1 ? rows[0].length > 2 : sameWidth < 0.8 && rows.flat().length >= 2.5 * rows.length;
  return isRagged && shareOf(rows, (row) => UNSPACED_SCRIPT.test(lastWordOf(row))) >= 0.5;
}

/** B, M and E for the characters of a longer word; S for a word of one. */
export function characterRows(word: string): string[][] {
  const characters = Array.from(word);
  const last = characters.length - 1;
  return characters.map((character, k) => [
    character,
    last === 0 ? 'S' : k === 0 ? 'B' : k === last ? 'E' : 'M',
  ]);
}

export function readSegmented(lines: string[], source: InputSource) {
  const builder = new CorpusBuilder(source);
  lines.forEach((line, index) => {
    for (const row of wordsOf(line).flatMap(characterRows)) builder.addRow(row, index + 1);
    builder.endSequence();
  });
  return { corpus: builder.finish(), layout: { names: ['character', 'B/M/E/S'], used: [0, 1] } };
}

/** The tag follows the last slash, so "1/2/NUM" is the word "1/2". */
export function readSlashed(lines: string[], source: InputSource) {
  const builder = new CorpusBuilder(source);
  const faults = new RowFaults(source);
  const isTokenALine = lines.every((line) => wordsOf(line).length <= 1);
  lines.forEach((line, index) => {
    // People's Daily brackets its compounds: [中央/n 电台/n]nt.
    const words = wordsOf(line.replace(/\[([^\s/[][^[\]]*\/\w+)\]\w+/g, '$1'));
    const untagged = words.find((word) => word.lastIndexOf('/') < 1 || word.endsWith('/'));
    if (untagged) return faults.add(index + 1, t`${quoted(untagged)} is not of the form word/TAG`);
    for (const word of words)
      builder.addRow(
        [word.slice(0, word.lastIndexOf('/')), word.slice(word.lastIndexOf('/') + 1)],
        index + 1,
      );
    if (!isTokenALine || words.length === 0) builder.endSequence();
  });
  faults.throwIfAny();
  return { corpus: builder.finish(), layout: { names: ['word', 'tag'], used: [0, 1] } };
}
