import { t } from './language';

/** Digits in groups of three. Intl would do it, but takes longer to load than a small corpus to train. */
export function grouped(value: number): string {
  return String(value).replace(/\B(?=(\d{3})+$)/g, ',');
}

type Plural = (count: string) => string;

// Each noun is a phrase with its number, because in Chinese each takes its own measure word.
const PLURALS = {
  column: (count) => t`${count} columns`,
  'feature function': (count) => t`${count} feature functions`,
  fold: (count) => t`${count} folds`,
  'illegal transition': (count) => t`${count} illegal transitions`,
  iteration: (count) => t`${count} iterations`,
  label: (count) => t`${count} labels`,
  line: (count) => t`${count} lines`,
  model: (count) => t`${count} models`,
  path: (count) => t`${count} paths`,
  sentence: (count) => t`${count} sentences`,
  string: (count) => t`${count} strings`,
  'test sentence': (count) => t`${count} test sentences`,
  token: (count) => t`${count} tokens`,
  'unseen word': (count) => t`${count} unseen words`,
  warning: (count) => t`${count} warnings`,
  weight: (count) => t`${count} weights`,
} satisfies Record<string, Plural>;

/** "3 tokens" or "1 token". A noun that is not listed is given as its plural phrase, ending in s. */
export function counted(count: number, noun: keyof typeof PLURALS | Plural): string {
  const plural = (typeof noun === 'string' ? PLURALS[noun] : noun)(grouped(count));
  return count === 1 ? plural.replace(/s$/, '') : plural;
}

export function inBytes(bytes: number): string {
  if (bytes >= 1e9) return `${(bytes / 1e9).toFixed(1)} GB`;
  return bytes >= 1e6 ? `${Math.round(bytes / 1e6)} MB` : `${Math.ceil(bytes / 1e3)} kB`;
}

/** A user's text, short enough for a one-line message. */
export function quoted(text: string): string {
  const characters = Array.from(text.slice(0, 82));
  return JSON.stringify(characters.length > 40 ? `${characters.slice(0, 40).join('')}…` : text);
}

/** A share as a percentage to two decimals, without the sign; a dash where there is none. */
export const hundredths = (share?: number): string => (share === undefined ? '–' : (100 * share).toFixed(2));

export const withMinus = (text: string): string => text.replaceAll('-', '−');
