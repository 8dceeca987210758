// The trie in a binary model: units of (base, check). From a node with base b, the byte c leads to the unit
// b + c + 1, and the string's end to the unit b, whose base is -id - 1. Both must have a check of b.
import { IntList } from '../arrays';
import type { StringTable } from '../data/strings';
import { placeRecord } from '../kernels/records';
import { MemoryPlan } from '../kernels/workspace';

const END = 0;
const CODES = 257;

/** assembly/trie.ts builds it. Its size is known only afterwards, so a guess that was too small is doubled. */
export function buildDoubleArray(
  strings: StringTable,
  ids: Int32Array,
  capacity = Math.min(2 * strings.byteLength, 16 * strings.size) + 8 * CODES,
): Int32Array {
  const plan = new MemoryPlan();
  const count = strings.size;
  const trie = placeRecord(plan, {
    count,
    pool: plan.place(strings.pool.subarray(0, strings.byteLength)),
    starts: plan.place(strings.starts.toArray()),
    ids: plan.place(ids),
    capacity,
    units: plan.reserve(2 * capacity, 4),
    baseIsUsed: plan.reserve(capacity / 4, 4),
    order: plan.reserve(count, 4),
    sorted: plan.reserve(count, 4),
    codeOf: plan.reserve(count, 4),
    tasks: plan.reserve(4 * count, 4),
    codes: plan.reserve(CODES, 4),
    ends: plan.reserve(CODES, 4),
    highestBase: 0,
    nextForOne: CODES,
    nextForMany: CODES,
  });
  const workspace = plan.allocate();
  const used = workspace.kernels.buildTrie(trie.address);
  return used > 0 ? workspace.ints(trie.units, 2 * used) : buildDoubleArray(strings, ids, 2 * capacity);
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
