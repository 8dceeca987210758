// The regular expressions of %t and %m: RE2's syntax, which matches in linear time, with Wapiti's classes.
import type { RE2JS } from 're2js';
import { t } from '../language';
import type { Macro } from './syntax';

const CLASSES: Record<string, string> = {
  d: '\\p{Nd}',
  a: '\\p{L}\\p{M}',
  w: '\\p{L}\\p{M}\\p{Nd}',
  l: '\\p{Ll}',
  u: '\\p{Lu}',
  p: '\\p{P}\\p{S}',
  s: '\\p{Z}\\t\\n\\v\\f\\r',
};

let library: typeof RE2JS | undefined;

/**
 * The library is large and most templates need none of it. Await this before using a template, or without
 * one, before reading a model.
 */
export async function loadPatterns(template?: string): Promise<void> {
  if (template === undefined || /%[tm]/i.test(template)) library ??= (await import('re2js')).RE2JS;
}

/** Throws if the pattern is not valid. */
export function compilePattern(pattern: string): RE2JS {
  let inBrackets = false;
  const translated = pattern.replace(/\\[pP]\{\w+\}|\\.|\[\^?\]?|\]/gs, (piece) => {
    if (piece[0] !== '\\') inBrackets = piece !== ']';
    const members = piece[0] === '\\' && piece.length === 2 && CLASSES[piece[1].toLowerCase()];
    if (!members) return piece;
    const isNegated = piece[1] < 'a';
    if (inBrackets && isNegated) throw new Error(t`${piece} cannot stand inside [ ]`);
    return inBrackets ? members : `[${isNegated ? '^' : ''}${members}]`;
  });
  return library!.compile(translated, library!.DOTALL);
}

/** What a macro makes of a cell. */
export function cellReader({ command, lowerCases, pattern }: Macro): (cell: string) => string {
  const expression = pattern === undefined ? undefined : compilePattern(pattern);
  return (cell) => {
    const text = lowerCases ? cell.toLowerCase() : cell;
    if (!expression) return text;
    const matcher = expression.matcher(text);
    const isFound = matcher.find();
    return command === 't' ? String(isFound) : isFound ? matcher.group()! : '';
  };
}
