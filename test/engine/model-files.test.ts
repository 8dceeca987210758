import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { StringTable, toBytes } from '../../web/engine/data/strings';
import { InputError } from '../../web/engine/errors';
import { writeBinaryModel } from '../../web/engine/model/binary-format';
import { buildDoubleArray } from '../../web/engine/model/double-array';
import { readModel } from '../../web/engine/model/read';
import { writeTextModel } from '../../web/engine/model/text-format';
import { train } from '../support/jobs';
import { offsetsByString } from '../support/reference';

const { model } = train(
  '北\tB\nNew York\tE\n\n😀\tS\n北\tB\n',
  'U0:%x[0,0]\nU1:%x[-1,0]/%x[0,0]\nB\nB1:%x[0,0]',
);
const binary = Buffer.concat(writeBinaryModel(model));
const text = [...writeTextModel(model)].join('');
const contents = (m) => [
  m.labels,
  m.templates.map((template) => template.text),
  m.columnCount,
  offsetsByString(m),
  m.weights,
];

test.each([
  ['binary', binary],
  ['text', toBytes(text)],
  ['text saved on Windows', toBytes(`\ufeff${text.replaceAll('\n', '\r\n')}\r\n`)],
])('a model survives as %s', (_, bytes) => {
  expect(contents(readModel(bytes))).toEqual(contents(model));
});

test('a text model is written back as CRF++ lays it out', () => {
  const original = readFileSync('test/fixtures/greedy-fails/model.txt');
  expect([...writeTextModel(readModel(original))].join('')).toBe(String(original));
});

test("the trie answers CRF++'s look-up, which never leaves the array", () => {
  const key = fc
    .uint8Array({ min: 1, maxLength: 4 })
    .chain((tail) => fc.constantFrom([85], [85, 48], [66]).map((head) => Uint8Array.of(...head, ...tail)));
  fc.assert(
    fc.property(
      fc.array(key, { minLength: 1, maxLength: 400, size: 'max' }),
      fc.array(key),
      (keys, others) => {
        const strings = new StringTable();
        for (const bytes of keys) strings.intern(bytes);
        const units = buildDoubleArray(
          strings,
          Int32Array.from({ length: strings.size }, (_, id) => 3 * id),
          // Too small at first, half of the time.
          others.length % 2 ? 64 : undefined,
        );
        const lookUp = (bytes) => {
          let base = units[0];
          for (const byte of bytes) {
            expect(2 * (base + 256) + 1).toBeLessThan(units.length);
            if (units[2 * (base + byte + 1) + 1] !== base) return -3;
            base = units[2 * (base + byte + 1)];
          }
          return units[2 * base + 1] === base && units[2 * base] < 0 ? -units[2 * base] - 1 : -3;
        };
        for (const bytes of [...keys, ...others]) expect(lookUp(bytes)).toBe(3 * strings.find(bytes));
      },
    ),
    { numRuns: 40 },
  );
});

test('a damaged file is refused in words, or is still a usable model', () => {
  fc.assert(
    fc.property(
      fc.constantFrom(binary, Buffer.from(text)),
      fc.nat(),
      fc.nat(255),
      fc.boolean(),
      (original, place, byte, cut) => {
        const bytes = Uint8Array.from(original);
        bytes[place % bytes.length] = byte;
        let outcome;
        try {
          outcome = readModel(cut ? bytes.subarray(0, place % bytes.length) : bytes).weights.every(
            Number.isFinite,
          );
        } catch (error) {
          outcome = error instanceof InputError;
        }
        expect(outcome).toBe(true);
      },
    ),
    { numRuns: 1500 },
  );
});

test.each([
  [binary.subarray(0, -4), /cut short/],
  [toBytes(text.replace('version: 100', 'version: 200')), /version is 200/],
  [toBytes(text.replace(/\n\d+ B\n/, '\n9999 B\n')), /"B" lie outside/],
  [toBytes(text.replace(/\S+\n$/, '1e60\n')), /not a finite/],
  [toBytes('a X\nb Y\n'), /not a CRF\+\+ model/],
])('the cause is named (%#)', (bytes, message) => {
  expect(() => readModel(bytes)).toThrow(message);
});

test('a model in another encoding is refused until that is named', () => {
  const strings = new StringTable();
  strings.intern(Uint8Array.of(85, 0xd6, 0xd0));
  const bytes = Buffer.concat(writeBinaryModel({ ...model, strings, offsets: Int32Array.of(0) }));
  expect(() => readModel(bytes)).toThrow(/encoding/);
  expect(readModel(bytes, 'gb18030').strings.text(0)).toBe('U中');
});
