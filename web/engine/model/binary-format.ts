// CRF++'s binary model. docs/models.md gives the layout.
import { IntList } from '../arrays';
import { decodeText } from '../data/decode';
import { StringTable, toBytes } from '../data/strings';
import { t } from '../language';
import { assembleModel, checkVersion, damaged, FORMAT_VERSION } from './assemble';
import { buildDoubleArray, walkDoubleArray } from './double-array';
import type { Model } from './model';

const FIELD = { version: 0, costFactor: 8, weightCount: 16, columnCount: 20, trieBytes: 24, labelBytes: 28 };
const HEADER_BYTES = 32;

const asBytes = (values: ArrayBufferView) =>
  new Uint8Array(values.buffer, values.byteOffset, values.byteLength);

/** The file in parts. The last is a view of the model's weights. */
export function writeBinaryModel({
  labels,
  templates,
  columnCount,
  strings,
  offsets,
  weights,
}: Model): Uint8Array[] {
  const labelBytes = toBytes(labels.map((label) => `${label}\0`).join(''));
  const templateBytes = toBytes(templates.map(({ text }) => `${text}\0`).join(''));
  const padding = new Uint8Array(-(labelBytes.length + templateBytes.length) & 3);
  const trie = buildDoubleArray(strings, offsets);

  const header = new DataView(new ArrayBuffer(HEADER_BYTES));
  header.setUint32(FIELD.version, FORMAT_VERSION, true);
  header.setFloat64(FIELD.costFactor, 1, true);
  header.setUint32(FIELD.weightCount, weights.length, true);
  header.setUint32(FIELD.columnCount, columnCount, true);
  header.setUint32(FIELD.trieBytes, trie.byteLength, true);
  header.setUint32(FIELD.labelBytes, labelBytes.length, true);
  const templateSize = Uint32Array.of(templateBytes.length + padding.length);
  return [header, labelBytes, templateSize, templateBytes, padding, trie, weights].map(asBytes);
}

export function readBinaryModel(bytes: Uint8Array, encoding: string): Model {
  let at = 0;
  /** What a typed array's constructor needs. Only a part that is not aligned is copied. */
  const take = (length: number, bytesEach = 1) => {
    if (at + length * bytesEach > bytes.length) throw damaged(t`it is cut short`);
    const part = bytes.subarray(at, (at += length * bytesEach));
    const { buffer, byteOffset } = part.byteOffset % bytesEach === 0 ? part : new Uint8Array(part);
    return [buffer, byteOffset, length] as const;
  };
  const takeStrings = (length: number) =>
    decodeText(new Uint8Array(...take(length)), encoding, 'model')
      .split('\0')
      .filter((text) => text !== '');

  const header = new DataView(...take(HEADER_BYTES));
  const field = (name: keyof typeof FIELD) => header.getUint32(FIELD[name], true);
  checkVersion(field('version'));
  const labels = takeStrings(field('labelBytes'));
  const templateLines = takeStrings(new Uint32Array(...take(1, 4))[0]);
  if (field('trieBytes') % 8 !== 0) throw damaged(t`its feature index has an impossible size`);
  const trie = new Int32Array(...take(field('trieBytes') / 4, 4));
  const weights = new Float32Array(...take(field('weightCount'), 4));
  if (at < bytes.length) throw damaged(t`it goes on after its last weight`);

  let strings = new StringTable();
  const offsets = new IntList();
  const isTree = walkDoubleArray(trie, (path, length, id) => {
    strings.intern(path, 0, length);
    offsets.push(id);
  });
  if (!isTree) throw damaged(t`its feature index is broken`);
  // CRF++ keeps whatever bytes it was trained on. In another encoding they would match no token here.
  if (encoding === 'utf-8') decodeText(strings.pool.subarray(0, strings.byteLength), encoding, 'model');
  else strings = asUtf8(strings, encoding);
  return assembleModel({
    labels,
    templateLines,
    columnCount: field('columnCount'),
    strings,
    offsets: offsets.toArray(),
    weights,
  });
}

function asUtf8(strings: StringTable, encoding: string): StringTable {
  const converted = new StringTable();
  for (let id = 0; id < strings.size; id++)
    converted.intern(toBytes(decodeText(strings.bytes(id), encoding, 'model')));
  return converted;
}
