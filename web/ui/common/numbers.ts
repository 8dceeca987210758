import { t } from '../../engine/language';
import { hundredths, withMinus } from '../../engine/wording';

/** About `digits` significant digits, in few characters. With an exponent, `mantissa` of them. */
export function short(value: number, digits = 4, mantissa = digits - 2): string {
  if (!Number.isFinite(value)) return value < 0 ? '−∞' : value > 0 ? '∞' : '–';
  const size = Math.abs(value);
  if (size === 0) return '0';
  if (size >= 10 ** (digits + 1) || size < 1e-3)
    return withMinus(value.toExponential(mantissa - 1).replace('e+', 'e'));
  const leadingDigits = Math.floor(Math.log10(size)) + 1;
  return withMinus(
    value.toFixed(
      Math.max(0, digits - Math.max(1, leadingDigits), mantissa === digits ? 3 - leadingDigits : 0),
    ),
  );
}

/** The logs between which exp neither overflows a 64-bit float nor loses digits. */
export const fitsFloat = (log: number): boolean => log === -Infinity || (log < 709.78 && log > -708.39);

/** exp(log), even where no float could hold it. */
export function shortExp(log: number, digits = 4, mantissa = digits - 2): string {
  if (fitsFloat(log)) return short(Math.exp(log), digits, mantissa);
  if (Math.abs(log) > 1e9) return `exp(${short(log, digits)})`;
  const [leading, carry] = (10 ** ((((log / Math.LN10) % 1) + 1) % 1)).toExponential(mantissa - 1).split('e');
  return withMinus(`${leading}e${Math.floor(log / Math.LN10) + Number(carry)}`);
}

export const percent = (share: number, decimals = 1): string => `${(100 * share).toFixed(decimals)}%`;

export const duration = (seconds: number): string =>
  seconds < 1 ? `${Math.ceil(seconds * 1000)}\u00a0ms` : `${seconds.toFixed(1)}\u00a0s`;

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** A clause, such as a problem's cause, standing by itself. */
export const asSentence = (clause: string): string =>
  /[?？]$/.test(clause) ? capitalised(clause) : t`${capitalised(clause)}.`;

/** The browser's own way of writing dates, unless it is in another language than the page. */
function dateLocale(): string | undefined {
  const { lang } = document.documentElement;
  return navigator.language.startsWith(lang.slice(0, 2)) ? undefined : lang;
}

export const dateAndTime = (time: number): string =>
  new Date(time).toLocaleString(dateLocale(), { dateStyle: 'medium', timeStyle: 'short' });

/** Three digits and a k or M. */
export function compact(value: number): string {
  if (value >= 1e9) return `${Number((value / 1e9).toPrecision(3))}G`;
  if (value >= 1e6) return `${Number((value / 1e6).toPrecision(3))}M`;
  if (value >= 1e3) return `${Number((value / 1e3).toPrecision(3))}k`;
  return value > 0 && value < 0.001 ? value.toExponential(0) : String(Number(value.toPrecision(3)));
}

/** A change in a share, in percentage points with its sign. */
export const points = (change: number): string => withMinus(`${change >= 0 ? '+' : ''}${hundredths(change)}`);

/** A score or another log. What matters in it is differences, so it keeps its decimals however large it is. */
export function logText(value: number, decimals = 3): string {
  return value !== 0 && Math.abs(value) < 1e9 ? withMinus(value.toFixed(decimals)) : short(value);
}

export function clipped(text: string, most: number): string {
  const characters = Array.from(text.slice(0, 2 * most + 2));
  return characters.length > most ? `${characters.slice(0, most - 1).join('')}…` : text;
}
