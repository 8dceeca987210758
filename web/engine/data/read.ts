// The one way in for data, whatever its format.
import { range } from '../arrays';
import { InputError, type InputSource } from '../errors';
import { checkTextSize, parseColumns } from './columns';
import { type Corpus, rowOf, selectColumns, tokenCount, withoutFirstToken } from './corpus';
import { looksLikeConllu, readConllu } from './formats/conllu';
import type { Format, Layout, Reading } from './formats/format';
import { labelColumn, looksLikeHeader } from './formats/layout';
import { looksSegmented, looksSlashed, readSegmented, readSlashed } from './formats/sentences';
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
export function detectFormat(text: string, header?: boolean): Format {
  const sample = sampleOf(text);
  const lines = sample.split('\n');
  if (looksLikeConllu(lines)) return 'conllu';
  const table = fitTable(sample);
  if (header ? table.share > 0.5 : header === undefined && table.hasHeader) return 'table';
  if (looksSlashed(lines)) return 'slashed';
  // Commas inside the cells of column data, as in "1,000 CD", do not make it a table.
  const spaced = lines.filter((line) => /[^\s,;|][ \t]+[^\s,;|]+[ \t]*$/.test(line)).length;
  if (table.delimiter !== '\t' && table.share > 0.5 && spaced < lines.filter(Boolean).length / 2)
    return 'table';
  return looksSegmented(lines) ? 'segmented' : 'columns';
}

export function readData(text: string, reading: Reading = {}, source: InputSource = 'data'): ReadData {
  checkTextSize(text.length, source);
  const format = reading.format ?? detectFormat(text, reading.header);
  if (format === 'columns') return { format, ...readColumns(text, reading, source) };

  const clean = cleaned(text);
  if (clean.includes('\0'))
    throw new InputError(source, 'a NUL character: this is not text, or its encoding is UTF-16');
  if (format === 'table') return { format, ...readTable(clean, sampleOf(text), reading, source) };
  const lines = clean.split('\n');
  if (format === 'conllu') return { format, ...readConllu(lines, reading, source) };
  return { format, ...(format === 'slashed' ? readSlashed : readSegmented)(lines, source) };
}

function readColumns(text: string, reading: Reading, source: InputSource) {
  const all = parseColumns(text, source);
  const columns = range(all.columnCount);
  if (tokenCount(all) === 0) return { corpus: all, layout: { names: [], used: [] } };
  const hasHeader = reading.header ?? looksLikeHeader(rowOf(all, 0));
  const [corpus, names] = hasHeader ? [withoutFirstToken(all), rowOf(all, 0)] : [all, columns.map(String)];
  const label = labelColumn(names, reading.label, corpus.columnCount - 1);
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
