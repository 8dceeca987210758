import { IntList, withRoom } from '../arrays';
import type { StringBatch } from './batch';

const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

export const toBytes = (text: string): Uint8Array => encoder.encode(text);
export const toText = (bytes: Uint8Array): string => decoder.decode(bytes);

/** Numbers UTF-8 strings in order of first sight. Millions of them cost no JavaScript objects. */
export class StringTable {
  pool: Uint8Array = new Uint8Array(1024);
  /** String `id` is the pool from `starts.values[id]` up to `starts.values[id + 1]`. */
  readonly starts = new IntList();
  // Open addressing. A slot is a hash, then an id plus one.
  private slots: Int32Array;

  /** A good guess at the number of strings saves growing. */
  constructor(expected = 0) {
    this.slots = new Int32Array(2 ** Math.ceil(Math.log2(Math.max(256, 4 * expected))));
    this.starts.push(0);
  }

  get size(): number {
    return this.starts.length - 1;
  }

  get byteLength(): number {
    return this.starts.values[this.size];
  }

  /** The string's id, or -1. */
  find(bytes: Uint8Array, start = 0, end = bytes.length, hash = hashOf(bytes, start, end)): number {
    return this.slots[this.slotOf(hash, bytes, start, end) + 1] - 1;
  }

  intern(bytes: Uint8Array, start = 0, end = bytes.length, hash = hashOf(bytes, start, end)): number {
    const slot = this.slotOf(hash, bytes, start, end);
    if (this.slots[slot + 1] !== 0) return this.slots[slot + 1] - 1;

    let used = this.byteLength;
    const pool = (this.pool = withRoom(this.pool, used + end - start));
    for (let i = start; i < end; i++) pool[used++] = bytes[i];
    this.starts.push(used);
    this.slots[slot] = hash;
    this.slots[slot + 1] = this.size;
    if (this.size * 4 > this.slots.length)
      this.fillSlots(this.slots, this.slots.length * (this.slots.length < 2 ** 20 ? 4 : 2));
    return this.size - 1;
  }

  findAll(batch: StringBatch): Int32Array {
    const { bytes, starts } = batch;
    const ids = this.hashAndFetch(batch);
    for (let k = 0; k < ids.length; k++) ids[k] = this.find(bytes, starts[k], starts[k + 1], ids[k]);
    return ids;
  }

  internAll(batch: StringBatch): Int32Array {
    const { bytes, starts } = batch;
    const ids = this.hashAndFetch(batch);
    for (let k = 0; k < ids.length; k++) ids[k] = this.intern(bytes, starts[k], starts[k + 1], ids[k]);
    return ids;
  }

  copy(): StringTable {
    const copy = new StringTable();
    copy.pool = this.pool.slice(0, 1.25 * this.byteLength);
    copy.slots = this.slots.slice();
    Object.assign(copy.starts, { values: this.starts.values.slice(), length: this.starts.length });
    return copy;
  }

  /** The strings whose marks are 0 or more, in the same order. No string is hashed again. */
  select(marks: Int32Array): StringTable {
    const selected = new StringTable();
    const starts = this.starts.values;
    const newIds = new Int32Array(this.size + 1);
    const pool = (selected.pool = this.pool.slice(0, this.byteLength));
    for (let id = 0, used = 0; id < marks.length; id++) {
      if (marks[id] < 0) continue;
      for (let i = starts[id]; i < starts[id + 1]; i++) pool[used++] = pool[i];
      selected.starts.push(used);
      newIds[id + 1] = selected.size;
    }
    selected.fillSlots(this.slots, this.slots.length, newIds);
    return selected;
  }

  bytes(id: number): Uint8Array {
    return this.pool.subarray(this.starts.values[id], this.starts.values[id + 1]);
  }

  firstByte(id: number): number {
    return this.pool[this.starts.values[id]];
  }

  text(id: number): string {
    return toText(this.bytes(id));
  }

  /** Orders two strings by their bytes, as CRF++ does. */
  compare(left: number, right: number): number {
    const { pool } = this;
    const starts = this.starts.values;
    let i = starts[left];
    let j = starts[right];
    for (; i < starts[left + 1] && j < starts[right + 1]; i++, j++)
      if (pool[i] !== pool[j]) return pool[i] - pool[j];
    return starts[left + 1] - i - (starts[right + 1] - j);
  }

  // In a large table a look-up waits for memory three times. Loops without branches do that waiting side by side.
  private hashAndFetch({ bytes, starts, count }: StringBatch): Int32Array {
    const { slots, pool } = this;
    const [poolStarts, mask] = [this.starts.values, slots.length - 2];
    const numbers = new Int32Array(2 * count);
    for (let k = 0; k < count; k++) numbers[k] = hashOf(bytes, starts[k], starts[k + 1]);
    for (let k = 0; k < count; k++) numbers[count + k] = slots[(numbers[k] & mask) + 1];
    for (let k = count; k < 2 * count; k++) numbers[k] = poolStarts[numbers[k]];
    for (let k = count; k < 2 * count; k++) numbers[k] = pool[Math.max(0, numbers[k] - 1)];
    return numbers.subarray(0, count);
  }

  private slotOf(hash: number, bytes: Uint8Array, start: number, end: number): number {
    const { slots, pool } = this;
    const starts = this.starts.values;
    const mask = slots.length - 2;
    for (let slot = hash & mask; ; slot = (slot + 2) & mask) {
      const id = slots[slot + 1] - 1;
      if (id < 0) return slot;
      if (slots[slot] !== hash || starts[id + 1] - starts[id] !== end - start) continue;
      let i = start;
      for (let j = starts[id]; i < end && bytes[i] === pool[j]; j++) i++;
      if (i === end) return slot;
    }
  }

  private fillSlots(old: Int32Array, length: number, newIds?: Int32Array): void {
    const slots = (this.slots = new Int32Array(length));
    const mask = slots.length - 2;
    for (let from = 0; from < old.length; from += 2) {
      const entry = newIds ? newIds[old[from + 1]] : old[from + 1];
      if (entry === 0) continue;
      let slot = old[from] & mask;
      while (slots[slot + 1] !== 0) slot = (slot + 2) & mask;
      slots[slot] = old[from];
      slots[slot + 1] = entry;
    }
  }
}

/** A short name that tells texts apart. It is no defence against a collision made on purpose. */
export function fingerprint(text: string): string {
  const bytes = toBytes(text);
  return `${bytes.length.toString(36)}.${(hashOf(bytes, 0, bytes.length) >>> 0).toString(36)}`;
}

// FNV-1a, with the high bits folded down because slots use the low ones.
function hashOf(bytes: Uint8Array, start: number, end: number): number {
  let hash = 0x811c9dc5 | 0;
  for (let i = start; i < end; i++) hash = Math.imul(hash ^ bytes[i], 0x01000193);
  return hash ^ (hash >>> 15);
}
