// CRF++ column data: a token a row, a blank row between sequences.
import { IntList } from '../arrays';
import { InputError, type InputSource } from '../errors';
import { t } from '../language';
import { LIMITS } from '../limits';
import { counted, inBytes, quoted } from '../wording';
import { CorpusBuilder } from './builder';
import { type Corpus, goldLabels, labelsOf } from './corpus';
import { RowFaults } from './row-faults';
import { type StringTable, toBytes } from './strings';

const [NUL, TAB, LF, CR, SPACE] = [0, 9, 10, 13, 32];
const BYTE_ORDER_MARK = toBytes('\ufeff');
const DOCUMENT_MARKER = toBytes('-DOCSTART-');

interface Rows {
  corpus: Corpus;
  widths: Int32Array;
}

/**
 * Cells are parted by runs of spaces and tabs, as in CRF++. If the rows then differ in width, but agree
 * when parted by tabs alone, the spaces belong to the cells.
 */
export function parseColumns(text: string, source: InputSource = 'data'): Corpus {
  checkTextSize(text.length, source);
  const bytes = toBytes(text);
  let rows = splitRows(bytes, false, source);
  let shape = shapeOf(rows.widths);
  let isByTabs = false;
  if (shape.oddRows > 0 && bytes.includes(TAB)) {
    const tabRows = splitRows(bytes, true, source);
    const tabShape = shapeOf(tabRows.widths);
    if (tabShape.width > 1 && tabShape.oddRows < shape.oddRows)
      [rows, shape, isByTabs] = [tabRows, tabShape, true];
  }
  const faults = new RowFaults(source);
  for (let token = 0; shape.oddRows > 0 && token < rows.widths.length; token++) {
    const width = rows.widths[token];
    if (width !== shape.width)
      faults.add(
        rows.corpus.lines[token],
        t`this row has ${counted(width, 'column')}, but the others have ${shape.width}`,
      );
  }
  if (isByTabs && shape.oddRows === 0) findStrayCells(rows.corpus, faults);
  faults.throwIfAny();
  return rows.corpus;
}

// "O x" beside the label "O" is not a label with a space in it, but a cell too many.
function findStrayCells(corpus: Corpus, faults: RowFaults): void {
  const labels = labelsOf(corpus);
  const known = new Set(labels);
  const strays = labels.filter((label) => label.includes(' ') && known.has(label.split(' ')[0]));
  goldLabels(corpus, strays).forEach(
    (stray, token) =>
      stray >= 0 &&
      faults.add(corpus.lines[token], t`this row has more after its label: ${quoted(strays[stray])}`),
  );
}

export function checkTextSize(bytes: number, source: InputSource): void {
  if (bytes > LIMITS.textBytes) {
    throw new InputError(source, t`the text is ${inBytes(bytes)}; the limit is ${inBytes(LIMITS.textBytes)}`);
  }
}

// The commonest width; on a tie the wider, since a cell is more often forgotten than added.
function shapeOf(widths: Int32Array): { width: number; oddRows: number } {
  if (widths.every((width) => width === widths[0])) return { width: widths[0] ?? 0, oddRows: 0 };
  const counts = new Map<number, number>();
  for (const width of widths) counts.set(width, (counts.get(width) ?? 0) + 1);
  const [[width, count]] = [...counts].toSorted((a, b) => b[1] - a[1] || b[0] - a[0]);
  return { width, oddRows: widths.length - count };
}

function splitRows(bytes: Uint8Array, tabsOnly: boolean, source: InputSource): Rows {
  const builder = new CorpusBuilder(source, bytes.length >> 2);
  const { cells, cellIds } = builder;
  const widths = new IntList();
  for (let start = 0, line = 1; start < bytes.length; line++) {
    if (startsWith(bytes, start, BYTE_ORDER_MARK)) start += BYTE_ORDER_MARK.length;
    let end = start;
    while (
      end < bytes.length &&
      (bytes[end] > CR || (bytes[end] !== LF && bytes[end] !== CR && bytes[end] !== NUL))
    )
      end++;
    if (end < bytes.length && bytes[end] === NUL) {
      throw new InputError(source, t`a NUL character: this is not text, or its encoding is UTF-16`, line);
    }
    const next = end + (end + 1 < bytes.length && bytes[end] === CR && bytes[end + 1] === LF ? 2 : 1);
    while (end > start && isBlank(bytes[end - 1])) end--;

    if (end === start || isDocumentMarker(bytes, start, end)) builder.endSequence();
    else {
      builder.startToken(line);
      const before = cellIds.length;
      (tabsOnly ? splitAtTabs : splitAtBlanks)(bytes, start, end, cells, cellIds);
      widths.push(cellIds.length - before);
    }
    start = next;
  }
  return { corpus: builder.finish(), widths: widths.toArray() };
}

function splitAtBlanks(
  bytes: Uint8Array,
  start: number,
  end: number,
  cells: StringTable,
  ids: IntList,
): void {
  for (let i = start; i < end;) {
    while (isBlank(bytes[i])) i++;
    const cellStart = i;
    while (i < end && !isBlank(bytes[i])) i++;
    ids.push(cells.intern(bytes, cellStart, i));
  }
}

// Spaces around a cell are dropped, unless they are all there is.
function splitAtTabs(bytes: Uint8Array, start: number, end: number, cells: StringTable, ids: IntList): void {
  for (let i = start; i < end; i++) {
    const cellStart = i;
    while (i < end && bytes[i] !== TAB) i++;
    let [from, to] = [cellStart, i];
    while (from < to && bytes[from] === SPACE) from++;
    while (from < to && bytes[to - 1] === SPACE) to--;
    ids.push(from < to ? cells.intern(bytes, from, to) : cells.intern(bytes, cellStart, i));
  }
}

function isBlank(byte: number): boolean {
  return byte === SPACE || byte === TAB;
}

function isDocumentMarker(bytes: Uint8Array, start: number, end: number): boolean {
  const after = start + DOCUMENT_MARKER.length;
  return startsWith(bytes, start, DOCUMENT_MARKER) && (after === end || isBlank(bytes[after]));
}

function startsWith(bytes: Uint8Array, start: number, prefix: Uint8Array): boolean {
  for (let i = 0; i < prefix.length; i++) if (bytes[start + i] !== prefix[i]) return false;
  return true;
}
