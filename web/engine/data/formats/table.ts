// CSV files and spreadsheet pastes: title rows, a header, then a token a row. A new sentence starts where a
// sentence column takes a new value, or without such a column, after an empty row.
import Papa from 'papaparse';
import { range } from '../../arrays';
import type { InputSource } from '../../errors';
import { t } from '../../language';
import { counted } from '../../wording';
import { CorpusBuilder } from '../builder';
import { RowFaults } from '../row-faults';
import type { Reading } from './format';
import {
  chosenColumn,
  isLabelName,
  isRemarkName,
  isSentenceName,
  isTokenName,
  looksLikeHeader,
  numberingOf,
} from './layout';

const DELIMITERS = ['\t', ',', ';', '|'];
const MOST_TITLE_ROWS = 12;

const isEmpty = (row: string[]) => row.every((cell) => /^[ \t]*$/.test(cell));
const widthOf = (row: string[]) => row.findLastIndex((cell) => cell.trim() !== '') + 1;

// Between tabs a lone quote is a token, so there only a cell that is quoted all round is unquoted.
const syntaxFor = (delimiter: string) => ({
  delimiter,
  newline: '\n' as const,
  fastMode: delimiter === '\t' || undefined,
});
const cleaned = (cells: string[], delimiter: string) =>
  cells.map((cell) => {
    const text = cell.replace(/^ +/, '').replace(/(?<! ) +$/, '') || cell;
    return delimiter === '\t' && /^".+"$/s.test(text) ? text.slice(1, -1).replaceAll('""', '"') : text;
  });

/** The delimiter that parts most rows of the sample into the same number of cells, and how well it does. */
export function fitTable(sample: string) {
  const fits = DELIMITERS.filter((delimiter) => delimiter === '\t' || sample.includes(delimiter)).map(
    (delimiter) => {
      const rows = Papa.parse<string[]>(sample, syntaxFor(delimiter)).data.map((row) =>
        cleaned(row, delimiter),
      );
      const widths = rows.map(widthOf);
      const counts = new Int32Array(Math.max(0, ...widths) + 1);
      for (const width of widths) if (width > 1) counts[width]++;
      const width = counts.lastIndexOf(Math.max(...counts));
      // Titles are narrower than the table, so the header is the first row of full width.
      const first = widths.findIndex((other) => other >= width);
      const [firstRow = [], ...body] = rows.slice(first).filter((row) => !isEmpty(row));
      const namesNumbers =
        delimiter !== '\t' && !/^\d+$/.test(firstRow[0]) && !!numberingOf(body.map(([cell]) => cell));
      const hasHeader =
        width > 1 &&
        first <= MOST_TITLE_ROWS &&
        (looksLikeHeader(firstRow.slice(0, widthOf(firstRow))) || namesNumbers);
      return {
        delimiter,
        width,
        first,
        hasHeader,
        share: counts[width] / widths.filter(Boolean).length || 0,
        firstRow,
        body,
      };
    },
  );
  return fits.reduce((best, fit) => (fit.share + +fit.hasHeader > best.share + +best.hasHeader ? fit : best));
}

function layoutOf(
  header: string[] | undefined,
  width: number,
  body: string[][],
  reading: Reading,
  source: InputSource,
) {
  const names = range(width).map((column) => header?.[column] || String(column));
  const token = names.findIndex(isTokenName);
  const numbering = width > 2 && token !== 0 ? numberingOf(body.map(([cell]) => cell)) : undefined;
  const named = names.findIndex((name, column) => isSentenceName(name) && !body[0]?.[column]?.match(/ \D/));
  const sentence =
    chosenColumn(names, reading.sentence, source) ?? (named < 0 && numbering === 'sentences' ? 0 : named);
  const counter = numbering === 'tokens' && sentence !== 0 ? 0 : -1;
  // An unnamed column under a header is empty, or is the row number that pandas and R add.
  const usable = range(width).filter(
    (column) => column !== sentence && column !== counter && header?.[column] !== '',
  );
  const usual =
    usable.findLast((column) => isLabelName(names[column])) ??
    usable.findLast((column) => !isRemarkName(names[column]));
  const label = chosenColumn(names, reading.label, source) ?? usual ?? width - 1;
  const features = usable
    .filter((column) => column !== label)
    .toSorted((a, b) => +(b === token) - +(a === token));
  return { names, used: [...features, label], sentence, counter };
}

/** A whole sentence in one row: every cell has a word for each token. */
function tokensOf(cells: string[]): string[][] | undefined {
  if (cells.length < 2 || !cells[cells.length - 1].includes(' ')) return undefined;
  const words = cells.map((cell) => cell.split(/ +/));
  return words.every(({ length }) => length === words[0].length)
    ? words[0].map((_, k) => words.map((column) => column[k]))
    : undefined;
}

export function readTable(text: string, sample: string, reading: Reading, source: InputSource) {
  const { delimiter, width: usualWidth, first, hasHeader, firstRow, body } = fitTable(sample);
  const header = (reading.header ?? hasHeader) ? firstRow : undefined;
  const width = Math.max(1, header ? widthOf(header) : usualWidth);
  const rows = header ? body : [firstRow, ...body];
  const { names, used, sentence, counter } = layoutOf(header, width, rows, reading, source);
  const label = used[used.length - 1];
  const cellsOf = (row: string[]) => used.map((column) => (row[column] ?? '').replaceAll('\t', ' '));
  const isSentenceARow = rows.filter((row) => tokensOf(cellsOf(row))).length > rows.length / 2;
  const builder = new CorpusBuilder(source);
  const faults = new RowFaults(source);
  let [index, nextLine, sentenceId, count] = [0, 1, '', -1];

  function add(row: string[], line: number): void {
    const cells = cellsOf(row);
    if (
      isSentenceARow ||
      (row[sentence] && row[sentence] !== sentenceId) ||
      (sentence < 0 && Number(row[counter]) <= count)
    )
      builder.endSequence();
    [sentenceId, count] = [row[sentence] || sentenceId, Number(row[counter])];
    const tokens = isSentenceARow && cells.some((cell) => cell.includes(' ')) ? tokensOf(cells) : [cells];
    if (!tokens) faults.add(line, t`this sentence does not have one label for each word`);
    for (const token of tokens ?? []) builder.addRow(token, line);
  }

  Papa.parse<string[]>(text, {
    ...syntaxFor(delimiter),
    step({ data, errors }) {
      const [row, line] = [cleaned(data, delimiter), nextLine];
      const breaks = data.reduce(
        (sum, cell) => sum + (cell.includes('\n') ? cell.split('\n').length - 1 : 0),
        0,
      );
      nextLine += 1 + breaks;
      if (header && index++ <= first) return;
      if (errors.length > 0 || breaks > 0)
        faults.add(line, t`a cell runs on past its line; a quote that is a token is written """"`);
      else if (isEmpty(row) || row[used[0]] === '-DOCSTART-' || (header && row.join() === header.join())) {
        if (sentence < 0) builder.endSequence();
      } else if (widthOf(row) > width || row.length < width)
        faults.add(line, t`this row has ${counted(widthOf(row), 'column')}, but the others have ${width}`);
      else if (row[label].trim() === '') faults.add(line, t`this row has no label`);
      else if (row[used[0]] === '') faults.add(line, t`this row has no token`);
      else add(row, line);
    },
  });
  faults.throwIfAny();
  return { corpus: builder.finish(), layout: { names, used } };
}
