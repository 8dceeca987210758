/** Digits in groups of three. Intl would do it, but takes longer to load than a small corpus to train. */
export function grouped(value: number): string {
  return String(value).replace(/\B(?=(\d{3})+$)/g, ',');
}

export function counted(count: number, noun: string): string {
  return `${grouped(count)} ${noun}${count === 1 ? '' : 's'}`;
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
