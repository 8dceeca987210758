// What a table's columns are for, told from their names and contents.
import { InputError, type InputSource } from '../../errors';
import { t } from '../../language';
import { quoted } from '../../wording';

/** The column that the user named or numbered, if any. */
export function chosenColumn(
  names: string[],
  chosen: string | undefined,
  source: InputSource,
): number | undefined {
  if (chosen === undefined) return undefined;
  const named = names.findIndex((name) => name.toLowerCase() === chosen.toLowerCase());
  const column = named < 0 && /^\d+$/.test(chosen) ? Number(chosen) : named;
  if (column >= 0 && column < names.length) return column;
  throw new InputError(source, t`there is no column ${quoted(chosen)}; the columns are ${names.join(', ')}`);
}

export const isLabelName = (name: string): boolean =>
  /^(?:gold[ _]?)?(?:labels?|tags?|class|target|标签|标注|标记|类别)$/i.test(name);
export const isTagSetName = (name: string): boolean =>
  isLabelName(name) ||
  /^(?:(?:ner?|[ux]?pos|chunk|bio|iob|entity)(?:[ _-]?(?:tag|label)s?)?|词性)$/i.test(name);
export const isTokenName = (name: string): boolean =>
  /^(?:words?|tokens?|forms?|text|chars?|characters?|字|词|词语|单词|字符)$/i.test(name);
export const isSentenceName = (name: string): boolean =>
  /^(?:sent(?:ence)?|seq(?:uence)?)(?:[ _.]?(?:#|id|idx|no|num|number|index)\.?)?$|^句/i.test(name);
export const isRemarkName = (name: string): boolean =>
  /^(?:(?:.*[ _])?id|notes?|comments?|备注)$/i.test(name);

/** "word POS tag" is a header; "word pos NOUN" and "text tag B-NP" are rows of data. */
export const looksLikeHeader = (row: string[]): boolean =>
  row.some(isTokenName) &&
  (row.some(isSentenceName) || isTagSetName(row[row.length - 1]) || row.some(isLabelName)) &&
  !row.some((name) => /^(?:[BIES][-_].+|O|NNS?|NOUN|VBP?|VERB)$/.test(name));

/** A column of whole numbers that stay or go up by one numbers the sentences; one that counts up numbers the tokens. */
export function numberingOf(cells: string[]): 'sentences' | 'tokens' | undefined {
  if (cells.length < 3 || !cells.every((cell) => /^\d+$/.test(cell))) return undefined;
  const steps = cells.slice(1).map((cell, k) => Number(cell) - Number(cells[k]));
  if (steps.includes(0)) return steps.every((step) => step >= 0) ? 'sentences' : undefined;
  return steps.every((step, k) => step === 1 || Number(cells[k + 1]) <= 1) ? 'tokens' : undefined;
}
