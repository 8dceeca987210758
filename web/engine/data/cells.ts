// The TypeScript side of assembly/cells.ts.
import { resized } from '../arrays';
import { InputError, type InputSource } from '../errors';
import { placeRecord } from '../kernels/records';
import { MemoryPlan } from '../kernels/workspace';
import { t } from '../language';
import { LIMITS } from '../limits';
import { tooManyTokens } from './builder';
import type { Corpus } from './corpus';
import { StringTable } from './strings';

const LINE_FEED = 10;
const FIRST_SLOTS = 1024;

/** The corpus is sound only if the rows' widths are all the same. */
export function splitRows(
  bytes: Uint8Array,
  tabsOnly: boolean,
  source: InputSource,
): { corpus: Corpus; widths: Int32Array } {
  const { length } = bytes;
  // Room for the most that a text of this length could hold. What is not touched costs nothing.
  const mostRows = Math.min(LIMITS.tokens, length);
  const mostDifferent = Math.ceil(Math.min(length, 2 ** 16 + length / 4));
  const plan = new MemoryPlan();
  const counts = { rows: 0, sequences: 0, cells: 0, different: 0 };
  const out = placeRecord(plan, {
    text: plan.reserve(Math.ceil(length / 4), 4),
    mostRows,
    lines: plan.reserve(mostRows, 4),
    widths: plan.reserve(mostRows, 4),
    sequenceStarts: plan.reserve(mostRows, 4),
    ids: plan.reserve(tabsOnly ? length : Math.ceil(length / 2), 4),
    spans: plan.reserve(3 * mostDifferent, 4),
    slots: plan.reserve(FIRST_SLOTS + 4 * mostDifferent, 4),
    mask: FIRST_SLOTS - 1,
    ...counts,
  });
  const workspace = plan.allocate();
  const text = new Uint8Array(workspace.buffer, out.text, length + 1).fill(LINE_FEED, length);
  text.set(bytes);

  const faultyLine = workspace.kernels.splitRows(out.address, length, tabsOnly);
  const [rows, sequences, cellCount, different] = workspace
    .ints(out.address, Object.keys(out).length - 1)
    .subarray(-Object.keys(counts).length);
  if (faultyLine > 0 && rows === LIMITS.tokens) throw tooManyTokens(source, faultyLine);
  if (faultyLine > 0)
    throw new InputError(source, t`a NUL character: this is not text, or its encoding is UTF-16`, faultyLine);

  const cells = new StringTable(different);
  const spans = workspace.ints(out.spans, 3 * different);
  for (let k = 0; k < spans.length; k += 3) cells.intern(bytes, spans[k], spans[k] + spans[k + 1]);
  return {
    corpus: {
      cells,
      columnCount: cellCount / rows || 0,
      cellIds: workspace.ints(out.ids, cellCount).slice(),
      lines: workspace.ints(out.lines, rows).slice(),
      sequenceStarts: resized(workspace.ints(out.sequenceStarts, sequences), sequences + 1).fill(
        rows,
        sequences,
      ),
    },
    widths: workspace.ints(out.widths, rows),
  };
}
