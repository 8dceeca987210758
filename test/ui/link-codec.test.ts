import fc from 'fast-check';
import { readFileSync } from 'node:fs';
import { gunzipSync, gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { decodeLink, encodeLink, LINK_LIMITS } from '../../web/ui/links/codec';
import { fileIdOf } from '../../web/ui/links/file-id';
import { readFragment } from '../../web/ui/links/fragment';

// Made by the page. They must open in every later release, so they are never regenerated.
const CODES = JSON.parse(readFileSync('test/fixtures/link-v1.json', 'utf8')).map(({ code }) => code);
const [CODE] = CODES;

const codeOf = (packed) => `1.${packed.toString('base64url').length}.${packed.toString('base64url')}`;
const withData = (data) => ({ project: { ...decodeLink(CODE).project, data } });

test('a version 1 link opens whole, and is laid out as documented', () => {
  for (const code of CODES) {
    const whole = gunzipSync(Buffer.from(code.split('.')[2], 'base64url'));
    const end = whole.indexOf('\n');
    const { model = [], ...contents } = decodeLink(code);
    expect(contents).toEqual(JSON.parse(whole.subarray(0, end).toString()));
    expect(Buffer.from(model)).toEqual(whole.subarray(end + 1));
  }
});

test('any text and any model come back as they went in', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'binary' }), fc.uint8Array({ minLength: 1 }), (data, model) => {
      const link = { ...withData(data), model };
      expect(decodeLink(encodeLink(link))).toEqual(link);
    }),
  );
});

test('a link cut anywhere is said to be cut short', () => {
  for (let length = 0; length < CODE.length; length++)
    expect(() => decodeLink(CODE.slice(0, length))).toThrow(/cut short/);
});

test('a changed character never gives other contents', () => {
  const outcomes = new Set();
  for (let k = CODE.lastIndexOf('.') + 1; k < CODE.length; k++) {
    let link;
    try {
      link = decodeLink(CODE.slice(0, k) + (CODE[k] === 'A' ? 'B' : 'A') + CODE.slice(k + 1));
    } catch (error) {
      outcomes.add(/damaged/.exec(error.message)?.[0]);
      continue;
    }
    // gzip's header has fields that mean nothing here.
    expect(link).toEqual(decodeLink(CODE));
  }
  expect([...outcomes]).toEqual(['damaged']);
});

test("a message's punctuation after the link does no harm", () => {
  expect(decodeLink(`${CODE}).`)).toEqual(decodeLink(CODE));
});

const wrapped = (between) => CODE.replace(/.{60}/g, `$&${between}`);
const arriving = (fragment) => readFragment(new URL(`https://example.org/${fragment}`).hash);

test.each([
  ['wrapped by mail, and pasted', `#link=${wrapped(' ')}`],
  ['quoted in a reply', `#link=${wrapped(' > ')}`],
  ['with escaped line ends', `#link=${wrapped('%0D%0A')}`],
  ['with invisible breaks', `#link=${wrapped('\u200b')}`],
  ['escaped by a chat program', `#link%3D${CODE.replaceAll('.', '%2E').replaceAll('_', '%255F')}`],
  ['from the iframe code', `#embed&amp;link=${CODE}`],
  ['in a Chinese sentence', `#link=${CODE}。请看 this`],
])('a link opens %s', (_, fragment) => {
  expect(decodeLink(arriving(fragment).code)).toEqual(decodeLink(CODE));
});

test.each([
  ['#project=week3.crf.json).', 'week3.crf.json'],
  ['#embed&project=week3.crf.json。 ', 'week3.crf.json'],
  ['#project=c++.crf.json', 'c++.crf.json'],
  ['#project=第三周.json', '%E7%AC%AC%E4%B8%89%E5%91%A8.json'],
  ['#project=https://example.org/get?id=a%2Fb&raw=1', 'https://example.org/get?id=a%2Fb&raw=1'],
  [`#project%3D${encodeURIComponent('https://example.org/a%20b?c=1&d')}`, 'https://example.org/a%20b?c=1&d'],
  ['#panels', undefined],
])('%s points to %s', (fragment, file) => {
  expect(arriving(fragment)?.file).toBe(file);
});

test("a project file's fingerprint is the same in every release, whatever its line ends", () => {
  expect(fileIdOf({ data: '北 B\r\n京 E', test: '' })).toBe('b.1r27m3d,0.ztp8fw');
});

const inflating = gzipSync(Buffer.alloc(LINK_LIMITS.unpackedBytes + 1));

test.each([
  [CODE.replace('1.', '2.'), /newer.*format 2/],
  [`1.${LINK_LIMITS.characters + 1}.AAAA`, /longer than the limit/],
  [codeOf(inflating), /unpacks to more than the limit of 2 MB/],
  [codeOf(Buffer.concat([inflating.subarray(0, -4), Buffer.of(9, 0, 0, 0)])), /damaged/],
  [codeOf(gzipSync('{"lesson":{"id":"a","step":-1}}\n')), /damaged at lesson.step/],
  [codeOf(gzipSync('words\n')), /damaged/],
  ['1.4.%%%%', /damaged/],
  ['words', /damaged/],
])('a bad link is refused (%#)', (code, message) => {
  expect(() => decodeLink(code)).toThrow(message);
});

test('no link is made that could not be opened', () => {
  expect(encodeLink(withData('a'.repeat(LINK_LIMITS.unpackedBytes)))).toBeUndefined();
  const noise = fc.sample(fc.uuid(), { numRuns: 20_000, seed: 1 }).join();
  expect(encodeLink(withData(noise))).toBeUndefined();
});
