// The one way in for data, whatever its format.
import { range } from '../arrays';
import { attempt, InputError, type InputSource } from '../errors';
import { t } from '../language';
import { checkTextSize, parseColumns } from './columns';
import { type Corpus, goldLabels, rowOf, selectColumns, tokenCount, withoutFirstToken } from './corpus';
import { looksLikeConllu, readConllu } from './formats/conllu';
import type { Format, Layout, Reading } from './formats/format';
import { chosenColumn, looksLikeHeader } from './formats/layout';
import {
  hasEvenColumns,
  looksSegmented,
  looksSlashed,
  readSegmented,
  readSlashed,
} from './formats/sentences';
import { fitTable, readTable } from './formats/table';

export interface ReadData {
  corpus: Corpus;
  format: Format;
  layout: Layout;
}

const SAMPLE_LENGTH = 6000;

const cleaned = (text: string) => text.replace(/\r\n?/g, '\n').replace(/^\ufeff/gm, '');

/** The first few whole lines. */
function sampleOf(text: string): string {
  const start = cleaned(text.slice(0, 4 * SAMPLE_LENGTH));
  const end = start.indexOf('\n', SAMPLE_LENGTH);
  return end < 0 ? start : start.slice(0, end);
}

/** Column data is the default: another format must leave little doubt. */
function detectFormat(text: string, reading: Reading): Format {
  const { header } = reading;
  const sample = sampleOf(text);
  const lines = sample.split('\n');
  if (looksLikeConllu(lines)) return 'conllu';
  const table = fitTable(sample);
  if (reading.sentence !== undefined) return 'table';
  if (header ? table.share > 0.5 : header === undefined && table.hasHeader) return 'table';
  if (looksSlashed(lines)) return 'slashed';
  // Commas inside the cells of column data, as in "1,000 CD", do not make it a table; "a, X" is one.
  const isColumns =
    hasEvenColumns(lines) &&
    !lines.every((line) => line.trim() === '' || line.includes(`${table.delimiter} `));
  if (table.delimiter !== '\t' && table.share > 0.5 && !isColumns) return 'table';
  return looksSegmented(lines) ? 'segmented' : 'columns';
}

export function readData(text: string, reading: Reading = {}, source: InputSource = 'data'): ReadData {
  checkTextSize(text.length, source);
  const format = reading.format ?? detectFormat(text, reading);
  if (format === 'columns') return { format, ...readColumns(text, reading, source) };

  const clean = cleaned(text);
  if (clean.includes('\0'))
    throw new InputError(source, t`a NUL character: this is not text, or its encoding is UTF-16`);
  if (format === 'table') return { format, ...readTable(clean, sampleOf(text), reading, source) };
  const lines = clean.split('\n');
  if (format === 'conllu') return { format, ...readConllu(lines, reading, source) };
  return { format, ...(format === 'slashed' ? readSlashed : readSegmented)(lines, source) };
}

/** As `readData`, but where a file has several columns of labels, the label is the one that holds these. */
export function readForLabels(
  text: string,
  reading: Reading,
  labels: string[],
  source: InputSource,
): ReadData {
  const fits = ({ corpus }: ReadData) =>
    goldLabels(corpus, labels).filter((label) => label >= 0).length > tokenCount(corpus) / 2;
  const usual = readData(text, reading, source);
  if (reading.label !== undefined || !['conllu', 'table'].includes(usual.format) || fits(usual)) return usual;
  const label = usual.layout.names.find(
    (name) =>
      attempt(() => fits(readData(sampleOf(text), { ...reading, format: usual.format, label: name }))).value,
  );
  return label === undefined ? usual : readData(text, { ...reading, label }, source);
}

function readColumns(text: string, reading: Reading, source: InputSource) {
  const all = parseColumns(text, source);
  const columns = range(all.columnCount);
  if (tokenCount(all) === 0) return { corpus: all, layout: { names: [], used: [] } };
  const hasHeader = reading.header ?? looksLikeHeader(rowOf(all, 0));
  const [corpus, names] = hasHeader ? [withoutFirstToken(all), rowOf(all, 0)] : [all, columns.map(String)];
  const label = chosenColumn(names, reading.label, source) ?? corpus.columnCount - 1;
  const used = [...columns.filter((column) => column !== label), label];
  return {
    corpus: label === corpus.columnCount - 1 ? corpus : selectColumns(corpus, used),
    layout: { names, used },
  };
}

/** As CRF++ reads it, with tabs between the cells. */
export function columnText(corpus: Corpus): string {
  const { sequenceStarts } = corpus;
  const sequenceText = (s: number) =>
    range(sequenceStarts[s + 1] - sequenceStarts[s])
      .map((i) => `${rowOf(corpus, sequenceStarts[s] + i).join('\t')}\n`)
      .join('');
  return range(sequenceStarts.length - 1)
    .map(sequenceText)
    .join('\n');
}
