// Cuts column data into rows and cells, and numbers the different cells in order of first sight.
import { int, setInt } from './memory';

const NUL = 0;
const TAB = 9;
const LF = 10;
const CR = 13;
const SPACE = 32;
const BYTE_ORDER_MARK = 0xbfbbef;
// "-DOCSTART-"
const MARKER = memory.data<u8>([45, 68, 79, 67, 83, 84, 65, 82, 84, 45]);
const MARKER_LENGTH: usize = 10;

/** Field order matches web/engine/data/cells.ts. */
@unmanaged
export class Cells {
  text: usize; // u8[], ending in LF
  mostRows: i32;
  lines: usize; // i32[rows], counted from 1
  widths: usize; // i32[rows]
  sequenceStarts: usize; // i32[sequences], into the rows
  ids: usize; // i32[cells]
  spans: usize; // i32[different][3], a cell's start in the text, its length and its hash
  slots: usize; // i32[mask + 1], open addressing: an id plus one
  mask: i32;
  rows: i32;
  sequences: i32;
  cells: i32;
  different: i32;
}

/** Returns 0, or the line at which it met a NUL or a row too many. */
export function splitRows(out: Cells, length: usize, tabsOnly: bool): i32 {
  let inSequence = false;
  for (let start = out.text, line = 1; start < out.text + length; line++) {
    if ((load<u32>(start) & 0xffffff) == BYTE_ORDER_MARK) start += 3;
    let end = start;
    while (byte(end) > CR || (byte(end) != LF && byte(end) != CR && byte(end) != NUL)) end++;
    if (byte(end) == NUL) return line;
    const next = end + (byte(end) == CR && byte(end + 1) == LF ? 2 : 1);
    while (end > start && isBlank(end - 1)) end--;

    if (end == start || isDocumentMarker(start, end)) inSequence = false;
    else {
      if (out.rows == out.mostRows) return line;
      if (!inSequence) setInt(out.sequenceStarts, out.sequences++, out.rows);
      inSequence = true;
      const before = out.cells;
      if (tabsOnly) splitAtTabs(out, start, end);
      else splitAtBlanks(out, start, end);
      setInt(out.lines, out.rows, line);
      setInt(out.widths, out.rows++, out.cells - before);
    }
    start = next;
  }
  return 0;
}

function byte(at: usize): i32 {
  return load<u8>(at);
}

function isBlank(at: usize): bool {
  return byte(at) == SPACE || byte(at) == TAB;
}

function isDocumentMarker(start: usize, end: usize): bool {
  for (let k: usize = 0; k < MARKER_LENGTH; k++) if (byte(start + k) != byte(MARKER + k)) return false;
  return start + MARKER_LENGTH == end || isBlank(start + MARKER_LENGTH);
}

function splitAtBlanks(out: Cells, at: usize, end: usize): void {
  while (at < end) {
    while (isBlank(at)) at++;
    const start = at;
    while (at < end && !isBlank(at)) at++;
    addCell(out, start, at);
  }
}

// Spaces around a cell are dropped, unless they are all there is.
function splitAtTabs(out: Cells, at: usize, end: usize): void {
  for (; at < end; at++) {
    const start = at;
    while (at < end && byte(at) != TAB) at++;
    let from = start;
    let to = at;
    while (from < to && byte(from) == SPACE) from++;
    while (from < to && byte(to - 1) == SPACE) to--;
    if (from < to) addCell(out, from, to);
    else addCell(out, start, at);
  }
}

function addCell(out: Cells, start: usize, end: usize): void {
  const length = <i32>(end - start);
  let hash: u32 = length;
  for (let at = start; at < end; at++) hash = rotl<u32>((hash ^ byte(at)) * 0x9e3779b1, 15);
  let slot = hash & out.mask;
  let id = int(out.slots, slot) - 1;
  for (; id >= 0; id = int(out.slots, (slot = (slot + 1) & out.mask)) - 1) {
    if (int(out.spans, 3 * id + 2) != hash || int(out.spans, 3 * id + 1) != length) continue;
    let at = start;
    for (let known = out.text + int(out.spans, 3 * id); at < end && byte(at) == byte(known); known++) at++;
    if (at == end) break;
  }
  if (id < 0) {
    id = out.different++;
    setInt(out.spans, 3 * id, <i32>(start - out.text));
    setInt(out.spans, 3 * id + 1, length);
    setInt(out.spans, 3 * id + 2, hash);
    setInt(out.slots, slot, id + 1);
    if (2 * out.different > out.mask) growSlots(out);
  }
  setInt(out.ids, out.cells++, id);
}

function growSlots(out: Cells): void {
  memory.fill(out.slots, 0, (<usize>(out.mask + 1)) << 2);
  out.mask = 2 * out.mask + 1;
  for (let id = 0; id < out.different; id++) {
    let slot = int(out.spans, 3 * id + 2) & out.mask;
    while (int(out.slots, slot) != 0) slot = (slot + 1) & out.mask;
    setInt(out.slots, slot, id + 1);
  }
}
