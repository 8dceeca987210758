import type { Blank } from './exercise';

/** `rough` is a probability rounded too far to tell. */
export type Mark = 'empty' | 'unreadable' | 'wrong' | 'rough' | 'right';

interface Typed {
  value: number;
  /** The worth of its last digit; 0 for a fraction, which is exact. */
  unit: number;
}

const TOLERANCE = 1e-9;
const COARSEST_UNIT = 0.01;

function readDecimal(text: string): Typed | undefined {
  // A comma groups thousands in 1,296, and is the decimal mark in 0,25.
  const plain = /^[+-]?[1-9]\d{0,2}(,\d{3})+$/.test(text) ? text.replaceAll(',', '') : text.replace(',', '.');
  const match = /^[+-]?(?=\.?\d)\d*(?:\.(\d*))?(?:e([+-]?\d{1,2}))?$/i.exec(plain);
  if (!match) return undefined;
  const [, decimals = '', exponent = '0'] = match;
  return { value: Number(plain), unit: 10 ** (Number(exponent) - decimals.length) };
}

/** A decimal, a percentage or a fraction, from any keyboard or input method. */
export function readNumber(typed: string): Typed | undefined {
  const text = typed
    .normalize('NFKC')
    .replace(/[−‐‒–—ー]/g, '-')
    .replace(/[⁄∕÷、]/g, '/')
    .replaceAll('。', '.')
    .replace(/\s*([-+/%])\s*/g, '$1')
    .trim();
  if (text.endsWith('%')) {
    const share = readDecimal(text.slice(0, -1));
    return share && { value: share.value / 100, unit: share.unit / 100 };
  }
  const [above, below, ...rest] = text.split('/').map(readDecimal);
  if (!text.includes('/')) return above;
  return above && below?.value && rest.length === 0
    ? { value: above.value / below.value, unit: 0 }
    : undefined;
}

/** A blank that asks for a label or a path takes its index. Only probabilities may be rounded. */
export function mark({ asks, answer }: Blank, text: string): Mark {
  if (text.trim() === '') return 'empty';
  const typed = readNumber(text);
  if (!typed) return 'unreadable';
  const { value, unit } = typed;
  const shortfall = answer - value;
  if (Math.abs(shortfall) < TOLERANCE) return 'right';
  // Rounded to the nearest, or cut off as in 0.66 for 2/3.
  const isShortened = shortfall > -unit / 2 - TOLERANCE && shortfall < unit - TOLERANCE;
  if (asks !== 'marginal' || !isShortened || unit >= 1) return 'wrong';
  return unit < COARSEST_UNIT + TOLERANCE && value > 0 ? 'right' : 'rough';
}
