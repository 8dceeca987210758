// CSV files and spreadsheet pastes: title rows, a header, then a token a row. A new sentence starts where a
// sentence column takes a new value, or without such a column, after an empty row.
import Papa from 'papaparse';
import { range } from '../../arrays';
import type { InputSource } from '../../errors';
import { counted } from '../../wording';
import { CorpusBuilder } from '../builder';
import { RowFaults } from '../row-faults';
import type { Reading } from './format';
import { isLabelName, isSentenceName, isTokenName, labelColumn, looksLikeHeader } from './layout';

const DELIMITERS = ['\t', ',', ';', '|'];
const MOST_TITLE_ROWS = 12;

const trimmed = (cell: string) => cell.replace(/^ +/, '').replace(/(?<! ) +$/, '') || cell;
const isEmpty = (row: string[]) => row.every((cell) => /^[ \t]*$/.test(cell));
const widthOf = (row: string[]) => row.findLastIndex((cell) => cell.trim() !== '') + 1;

function sampleRows(sample: string, delimiter: string): string[][] {
  return Papa.parse<string[]>(sample, { delimiter, newline: '\n' }).data.map((row) => row.map(trimmed));
}

/** The delimiter that parts most rows of the sample into the same number of cells, and how well it does. */
export function fitTable(sample: string) {
  const fits = DELIMITERS.map((delimiter) => {
    const rows = sampleRows(sample, delimiter);
    const widths = rows.map(widthOf).filter((width) => width > 0);
    const counts = range(widths.reduce((a, b) => Math.max(a, b), 0) + 1).map((width) =>
      width < 2 ? 0 : widths.filter((other) => other === width).length,
    );
    const width = counts.lastIndexOf(Math.max(...counts));
    // Titles are narrower than the table, so the header is the first row of full width.
    const first = rows.findIndex((row) => widthOf(row) >= width);
    const hasHeader = first >= 0 && first <= MOST_TITLE_ROWS && looksLikeHeader(rows[first]);
    return {
      delimiter,
      width,
      first,
      hasHeader,
      share: counts[width] / widths.length || 0,
      firstRow: rows[first] ?? [],
    };
  });
  return fits.reduce((best, fit) => (fit.share + +fit.hasHeader > best.share + +best.hasHeader ? fit : best));
}

function layoutOf(header: string[] | undefined, width: number, reading: Reading) {
  const names = range(width).map((column) => header?.[column] || String(column));
  const sentence = names.findIndex(isSentenceName);
  const token = names.findIndex(isTokenName);
  // Of "Tag" and "POS", the tag is the label.
  const named = [/label|tag|标/i, /./]
    .map((kind) => names.findLastIndex((name) => isLabelName(name) && kind.test(name)))
    .find((column) => column >= 0);
  const label = labelColumn(names, reading.label, named ?? (sentence === width - 1 ? width - 2 : width - 1));
  // An unnamed column under a header is empty, or is the row number that pandas and R add.
  const isIgnored = (column: number) => column === sentence || column === label || header?.[column] === '';
  const features = range(width)
    .filter((column) => !isIgnored(column))
    .toSorted((a, b) => +(b === token) - +(a === token));
  return { names, used: [...features, label], sentence };
}

export function readTable(text: string, sample: string, reading: Reading, source: InputSource) {
  const { delimiter, width: usualWidth, first, hasHeader, firstRow } = fitTable(sample);
  const header = (reading.header ?? hasHeader) ? firstRow : undefined;
  const width = Math.max(1, header ? widthOf(header) : usualWidth);
  const { names, used, sentence } = layoutOf(header, width, reading);
  const label = used[used.length - 1];
  const builder = new CorpusBuilder(source);
  const faults = new RowFaults(source);
  let [index, nextLine, sentenceId] = [0, 1, ''];

  Papa.parse<string[]>(text, {
    delimiter,
    newline: '\n',
    step({ data, errors }) {
      const [row, line] = [data.map(trimmed), nextLine];
      const breaks = data.reduce(
        (count, cell) => count + (cell.includes('\n') ? cell.split('\n').length - 1 : 0),
        0,
      );
      nextLine += 1 + breaks;
      if (header && index++ <= first) return;
      if (errors.length > 0 || breaks > 0)
        faults.add(line, 'a cell runs on past its line; a quote that is a token is written """"');
      else if (isEmpty(row) || row[used[0]] === '-DOCSTART-' || (header && row.join() === header.join())) {
        if (sentence < 0) builder.endSequence();
      } else if (widthOf(row) > width || row.length < width)
        faults.add(line, `this row has ${counted(widthOf(row), 'column')}, but the others have ${width}`);
      else if (row[label].trim() === '') faults.add(line, 'this row has no label');
      else if (row[used[0]] === '') faults.add(line, 'this row has no token');
      else {
        if (row[sentence] && row[sentence] !== sentenceId) builder.endSequence();
        sentenceId = row[sentence] || sentenceId;
        builder.addRow(
          used.map((column) => row[column].replaceAll('\t', ' ')),
          line,
        );
      }
    },
  });
  faults.throwIfAny();
  return { corpus: builder.finish(), layout: { names, used } };
}
