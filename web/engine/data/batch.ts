import { withRoom } from '../arrays';

const [MOST_STRINGS, ENOUGH_BYTES] = [128, 65536];

/** A few strings, to be looked up together. */
export class StringBatch {
  bytes: Uint8Array = new Uint8Array(64);
  /** String `k` is the bytes from `starts[k]` up to `starts[k + 1]`. */
  readonly starts = new Int32Array(MOST_STRINGS + 1);
  count = 0;
  byteLength = 0;

  get isFull(): boolean {
    return this.count === MOST_STRINGS || this.byteLength >= ENOUGH_BYTES;
  }

  clear(): void {
    this.count = this.byteLength = 0;
  }

  append(source: Uint8Array, start: number, end: number): void {
    let length = this.byteLength;
    const bytes = (this.bytes = withRoom(this.bytes, length + end - start));
    for (let i = start; i < end; i++) bytes[length++] = source[i];
    this.byteLength = length;
  }

  endString(): void {
    this.starts[++this.count] = this.byteLength;
  }
}
