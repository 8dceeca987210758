import { InputError } from '../../errors';
import { quoted } from '../../wording';

/** The column that the user named or numbered, or else `usual`. */
export function labelColumn(names: string[], chosen: string | undefined, usual: number): number {
  if (chosen === undefined) return usual;
  const named = names.findIndex((name) => name.toLowerCase() === chosen.toLowerCase());
  const column = named < 0 && /^\d+$/.test(chosen) ? Number(chosen) : named;
  if (column >= 0 && column < names.length) return column;
  throw new InputError(
    'data',
    `there is no column ${quoted(chosen)} to take labels from; the columns are ${names.join(', ')}`,
  );
}

const LABEL_NAME =
  /^(?:gold[ _]?)?(?:labels?|(?:(?:ner|pos|chunk|bio|iob)[ _-]?)?tags?|class|target|ner|pos|upos|chunk|entity|标签|标注|标记|词性|类别)$/i;
const TOKEN_NAME = /^(?:words?|tokens?|forms?|text|chars?|characters?|字|词|词语|单词|字符)$/i;

export const isLabelName = (name: string): boolean => LABEL_NAME.test(name);
export const isTokenName = (name: string): boolean => TOKEN_NAME.test(name);
export const isSentenceName = (name: string): boolean =>
  /^(?:sent(?:ence)?|seq(?:uence)?)(?:[ _.]?(?:#|id|idx|no|num|number|index)\.?)?$|^句/i.test(name);

/** "word POS tag" is a header; "word POS B-NP" is not. */
export const looksLikeHeader = (row: string[]): boolean =>
  row.some(isTokenName) &&
  row.some(isLabelName) &&
  !row.some((name) => /^(?:[BIES][-_].+|O|NNS?|VBP?)$/.test(name));
