// Builds the trie of a binary model. web/engine/model/double-array.ts describes it.
import { at4, int, setInt } from './memory';

const END = 0;
const CODES = 257;

/** Field order matches web/engine/model/double-array.ts. */
@unmanaged
export class Trie {
  count: i32;
  pool: usize; // u8[], the strings
  starts: usize; // i32[count + 1], into the pool
  ids: usize; // i32[count]
  capacity: i32;
  units: usize; // i32[capacity][2], base and check
  baseIsUsed: usize; // u8[capacity]
  order: usize; // i32[count], the strings, sorted as far as the trie is built
  sorted: usize; // i32[count]
  codeOf: usize; // i32[count]
  tasks: usize; // i32[count][4]
  codes: usize; // i32[CODES], those of one node's children
  ends: usize; // i32[CODES]
  highestBase: i32;
  // Where the searches for room start. Holes left behind are given up, which keeps them short.
  nextForOne: i32;
  nextForMany: i32;
}

/** Returns how many units it took, or 0 if that is more than the capacity. */
export function buildTrie(trie: Trie): i32 {
  const order = trie.order;
  const codes = trie.codes;
  const ends = trie.ends;
  for (let i = 0; i < trie.count; i++) setInt(order, i, i);

  // A task is a unit, the run of `order` whose strings share the path to it, and that path's length.
  for (let task = addTask(trie.tasks, 0, 0, trie.count, 0); task > trie.tasks;) {
    task -= 16;
    let unit = int(task, 0);
    const first = int(task, 1);
    const end = int(task, 2);
    const depth = int(task, 3);

    if (end - first == 1) {
      const text = int(order, first);
      for (let code = -1, at = depth; code != END; at++) {
        if (isFull(trie)) return 0;
        setInt(codes, 0, (code = codeAt(trie, text, at)));
        unit = place(trie, unit, 1) + code;
      }
      setInt(trie.units, 2 * unit, -int(trie.ids, text) - 1);
      continue;
    }

    if (isFull(trie)) return 0;
    const count = sortByCode(trie, first, end, depth);
    const base = place(trie, unit, count);
    for (let k = 0, at = first; k < count; k++) {
      const code = int(codes, k);
      if (code == END) setInt(trie.units, 2 * base, -int(trie.ids, int(order, at)) - 1);
      else task = addTask(task, base + code, at, int(ends, code), depth + 1);
      at = int(ends, code);
      setInt(ends, code, 0);
    }
  }
  // CRF++ checks no bounds, so any byte from the highest base must land inside the array.
  return trie.highestBase + CODES + 1;
}

function addTask(task: usize, unit: i32, first: i32, end: i32, depth: i32): usize {
  v128.store(task, i32x4(unit, first, end, depth));
  return task + 16;
}

function isFull(trie: Trie): bool {
  return trie.highestBase + 4 * CODES > trie.capacity;
}

function codeAt(trie: Trie, text: i32, depth: i32): i32 {
  const at = int(trie.starts, text) + depth;
  return at < int(trie.starts, text + 1) ? <i32>load<u8>(trie.pool + at) + 1 : END;
}

// Groups a run of `order` by one byte. Fills `codes`, and `ends` with where each group ends. Returns how many.
function sortByCode(trie: Trie, first: i32, end: i32, depth: i32): i32 {
  const ends = trie.ends;
  let count = 0;
  for (let i = first; i < end; i++) {
    const code = codeAt(trie, int(trie.order, i), depth);
    setInt(trie.codeOf, i, code);
    if (int(ends, code) == 0) setInt(trie.codes, count++, code);
    setInt(ends, code, int(ends, code) + 1);
  }
  if (count == 1) {
    setInt(ends, int(trie.codes, 0), end);
    return 1;
  }
  for (let k = 0, at = first; k < count; k++) {
    const size = int(ends, int(trie.codes, k));
    setInt(ends, int(trie.codes, k), at);
    at += size;
  }
  for (let i = first; i < end; i++) {
    const code = int(trie.codeOf, i);
    setInt(trie.sorted, int(ends, code), int(trie.order, i));
    setInt(ends, code, int(ends, code) + 1);
  }
  memory.copy(at4(trie.order, first), at4(trie.sorted, first), (<usize>(end - first)) << 2);
  return count;
}

// Finds a base for children with these codes, links `parent` to it, and claims their units.
function place(trie: Trie, parent: i32, count: i32): i32 {
  const checks = trie.units + 4;
  const codes = trie.codes;
  let free = trie.nextForOne;
  while (int(checks, 2 * free) != 0) free++;
  const start = count == 1 ? free : max(free, trie.nextForMany);
  let base = max(1, start - int(codes, 0));
  for (; ; base++) {
    if (load<u8>(trie.baseIsUsed + base) != 0) continue;
    let k = 0;
    while (k < count && int(checks, 2 * (base + int(codes, k))) == 0) k++;
    if (k == count) break;
  }
  const tried = base + int(codes, 0) - start;
  trie.nextForOne = count == 1 ? free + (tried >> 2) : free;
  if (count > 1) trie.nextForMany = start + (tried >> 1);

  store<u8>(trie.baseIsUsed + base, 1);
  setInt(trie.units, 2 * parent, base);
  for (let k = 0; k < count; k++) setInt(checks, 2 * (base + int(codes, k)), base);
  trie.highestBase = max(trie.highestBase, base);
  return base;
}
