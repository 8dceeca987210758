// CRF++ column data: a token a row, a blank row between sequences.
import { InputError, type InputSource } from '../errors';
import { t } from '../language';
import { LIMITS } from '../limits';
import { counted, inBytes, quoted } from '../wording';
import { splitRows } from './cells';
import { type Corpus, goldLabels, labelsOf } from './corpus';
import { RowFaults } from './row-faults';
import { toBytes } from './strings';

const TAB = 9;

/**
 * Cells are parted by runs of spaces and tabs, as in CRF++. If the rows then differ in width, but agree
 * when parted by tabs alone, the spaces belong to the cells.
 */
export function parseColumns(text: string, source: InputSource = 'data'): Corpus {
  const bytes = toBytes(text);
  checkTextSize(bytes.length, source);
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
  let even = 0;
  while (even < widths.length && widths[even] === widths[0]) even++;
  if (even === widths.length) return { width: widths[0] ?? 0, oddRows: 0 };
  const counts = new Map<number, number>();
  for (const width of widths) counts.set(width, (counts.get(width) ?? 0) + 1);
  const [[width, count]] = [...counts].toSorted((a, b) => b[1] - a[1] || b[0] - a[0]);
  return { width, oddRows: widths.length - count };
}
