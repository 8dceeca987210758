// The trie in a binary model: units of (base, check). From a node with base b, the byte c leads to the unit
// b + c + 1, and the string's end to the unit b, whose base is -id - 1. Both must have a check of b.
import { indices, IntList, resized } from '../arrays';
import type { StringTable } from '../data/strings';

const END = 0;
const CODES = 257;

class Units {
  values: Int32Array;
  highestBase = 0;
  private baseIsUsed: Uint8Array;
  // Where the searches for room start. Holes left behind are given up, which keeps them short.
  private nextForOne = CODES;
  private nextForMany = CODES;

  constructor(capacity: number) {
    this.values = new Int32Array(2 * capacity);
    this.baseIsUsed = new Uint8Array(capacity);
  }

  /** Finds a base for children with these codes, links `parent` to it, and claims their units. */
  place(parent: number, codes: Int32Array, count: number): number {
    if (this.highestBase + 4 * CODES > this.baseIsUsed.length) this.grow();
    const { values, baseIsUsed } = this;
    while (values[2 * this.nextForOne + 1] !== 0) this.nextForOne++;
    const start = count === 1 ? this.nextForOne : Math.max(this.nextForOne, this.nextForMany);
    let base = start - codes[0];
    search: for (; ; base++) {
      if (base < 1 || baseIsUsed[base] !== 0) continue;
      for (let k = 0; k < count; k++) if (values[2 * (base + codes[k]) + 1] !== 0) continue search;
      break;
    }
    const tried = base + codes[0] - start;
    if (count === 1) this.nextForOne += tried >> 2;
    else this.nextForMany = start + (tried >> 1);

    baseIsUsed[base] = 1;
    values[2 * parent] = base;
    for (let k = 0; k < count; k++) values[2 * (base + codes[k]) + 1] = base;
    if (base > this.highestBase) this.highestBase = base;
    return base;
  }

  private grow(): void {
    const used = new Uint8Array(2 * this.baseIsUsed.length);
    used.set(this.baseIsUsed);
    this.baseIsUsed = used;
    this.values = resized(this.values, 2 * used.length);
  }
}

export function buildDoubleArray(strings: StringTable, ids: Int32Array): Int32Array {
  const { pool } = strings;
  const starts = strings.starts.values;
  const units = new Units(Math.min(strings.byteLength, 8 * strings.size) + 8 * CODES);
  const order = indices(strings.size);
  const sorted = new Int32Array(order.length);
  const codeOf = new Int32Array(order.length);
  const codes = new Int32Array(CODES);
  const ends = new Int32Array(CODES);

  // A task is a unit and the run of `order` whose strings share the path to it. Each sorts its run by one byte.
  const tasks = [0, 0, order.length, 0];
  while (tasks.length > 0) {
    const depth = tasks.pop()!;
    const end = tasks.pop()!;
    const first = tasks.pop()!;
    let unit = tasks.pop()!;

    if (end - first === 1) {
      const string = order[first];
      for (let at = starts[string] + depth; at <= starts[string + 1]; at++) {
        codes[0] = at < starts[string + 1] ? pool[at] + 1 : END;
        unit = units.place(unit, codes, 1) + codes[0];
      }
      units.values[2 * unit] = -ids[string] - 1;
      continue;
    }

    let count = 0;
    for (let i = first; i < end; i++) {
      const at = starts[order[i]] + depth;
      const code = (codeOf[i] = at < starts[order[i] + 1] ? pool[at] + 1 : END);
      if (ends[code]++ === 0) codes[count++] = code;
    }
    for (let k = 0, at = first; k < count; k++) {
      const size = ends[codes[k]];
      ends[codes[k]] = at;
      at += size;
    }
    for (let i = first; i < end; i++) sorted[ends[codeOf[i]]++] = order[i];
    for (let i = first; i < end; i++) order[i] = sorted[i];

    const base = units.place(unit, codes, count);
    for (let k = 0, at = first; k < count; k++) {
      const code = codes[k];
      if (code === END) units.values[2 * base] = -ids[order[at]] - 1;
      else tasks.push(base + code, at, ends[code], depth + 1);
      at = ends[code];
      ends[code] = 0;
    }
  }
  // CRF++ checks no bounds, so any byte from the highest base must land inside the array.
  return units.values.subarray(0, 2 * (units.highestBase + CODES + 1));
}

/** Visits every string in the trie. Returns false if it is not a tree. */
export function walkDoubleArray(
  units: Int32Array,
  visit: (bytes: Uint8Array, length: number, id: number) => void,
): boolean {
  const count = units.length >> 1;
  const firstChild = new Int32Array(count);
  const nextSibling = new Int32Array(count);
  for (let unit = 1; unit < count; unit++) {
    const base = units[2 * unit + 1];
    if (base < 1 || base > unit || unit - base >= CODES) continue;
    nextSibling[unit] = firstChild[base];
    firstChild[base] = unit;
  }

  const path = new Uint8Array(count);
  const pending = new IntList();
  const descend = (base: number, depth: number): boolean => {
    if (!(firstChild[base] > 0)) return false;
    for (let child = firstChild[base]; child !== 0; child = nextSibling[child]) {
      pending.push(child);
      pending.push(depth);
    }
    firstChild[base] = 0;
    return true;
  };
  if (!descend(units[0], 0)) return false;
  while (pending.length > 0) {
    const depth = pending.values[--pending.length];
    const unit = pending.values[--pending.length];
    const code = unit - units[2 * unit + 1];
    if (code === END) visit(path, depth, -units[2 * unit] - 1);
    else {
      path[depth] = code - 1;
      if (!descend(units[2 * unit], depth + 1)) return false;
    }
  }
  return true;
}
