import { logText, short, shortExp } from './numbers';

const ESCAPES: Record<string, string> = {
  '<': '\\textless{}',
  '>': '\\textgreater{}',
  '|': '\\textbar{}',
  '\\': '\\textbackslash{}',
  '~': '\\textasciitilde{}',
  '^': '\\textasciicircum{}',
};

/** A user's text, with nothing left that LaTeX would act on. */
export function escapeLatex(text: string): string {
  return text
    .replace(/[<>|\\~^{}$&#_%]/g, (character) => ESCAPES[character] ?? `\\${character}`)
    .replace(/-(?=-)/g, '-{}');
}

// KaTeX's fonts lack the › that joins a pair of labels.
export const latexText = (text: string): string =>
  `\\text{${escapeLatex(text.replace(/[\p{C}\p{M}\p{Zl}\p{Zp}]/gu, '')).replaceAll('›', '{\\scriptsize\\textgreater}')}}`;

/** One of the page's short numbers as LaTeX. */
export function latexNumber(text: string): string {
  return text
    .replaceAll('−', '-')
    .replace('∞', '\\infty')
    .replace('exp', '\\exp')
    .replace(/(?<=\d)e(-?\d+)/, '{\\cdot}10^{$1}');
}

export const num = (value: number, digits = 4): string => latexNumber(short(value, digits, digits));
export const expNum = (log: number, digits = 4): string => latexNumber(shortExp(log, digits, digits));

export const logNum = (value: number, decimals?: number): string => latexNumber(logText(value, decimals));

/** Logs as a + b - c, with each sign taken from its value. */
export function added(values: number[]): string {
  return values.map((value, k) => (k > 0 && !(value < 0) ? `+${logNum(value)}` : logNum(value))).join(' ');
}
