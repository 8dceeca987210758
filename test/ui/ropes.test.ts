import { expect, test } from 'vitest';
import { readRope, ropeOf, stringOf } from '../../web/ui/project/store';

const rows = (ending) => Array.from({ length: 60_000 }, (_, k) => (k % 9 ? `词${k} B` : '')).join(ending);

test.each([
  ['no text', ''],
  ['line feeds', `${rows('\n')}\n`],
  ['Windows line ends', rows('\r\n')],
  ['carriage returns', rows('\r')],
])('a text read in slices is the text read at once, before and after an edit: %s', async (_, text) => {
  const [rope, whole] = [await readRope(text), ropeOf(text)];
  expect(rope.eq(whole)).toBe(true);
  expect(stringOf(rope) === whole.toString()).toBe(true);
  expect(stringOf(rope.replace(0, 0, ropeOf('a X\n'))) === `a X\n${whole.toString()}`).toBe(true);
});
