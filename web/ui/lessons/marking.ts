// What a question offers, and which answer the engine makes right.
import { t } from '../../engine/language';
import type { Question, Words } from './content/schema';
import { areEqual, asNumber, calculate, type Value } from './values/expression';
import type { Facts, Moments } from './values/facts';
import { isWhole, valueOf, written } from './values/live';

/** A typed number, or a choice's key. */
export type Answer = number | string;

export interface Choice {
  key: string;
  /** The lesson's own words, or else plain text. */
  say: Words | string;
}

export interface Verdict {
  given?: Answer;
  mark: 'right' | 'wrong' | 'shown';
  /** More than one where choices tie. */
  right: Answer[];
}

const SLACK = 0.02;

/** Absent if the answer is typed. */
export function choicesOf(question: Question, { analysis }: Partial<Facts>): Choice[] | undefined {
  const { which, among, holds, change, largest, smallest } = question;
  if (which) return (among ?? analysis?.labels ?? []).map((key) => ({ key, say: key }));
  if (holds) return [true, false].map((value) => ({ key: String(value), say: written(value) }));
  if (change)
    return [
      { key: 'rises', say: t`It rises` },
      { key: 'stays', say: t`It stays the same` },
      { key: 'falls', say: t`It falls` },
    ];
  return (largest ?? smallest)?.map(({ say }, index) => ({ key: String(index), say }));
}

/** Arithmetic is allowed, and so are percentages and an input method's full-width forms. */
export function readTyped(text: string): number | undefined {
  const plain = text
    .normalize('NFKC')
    .replace(/[−×÷。]/g, (sign) => '-*/.'['−×÷。'.indexOf(sign)])
    .replace(/(\d),(?=\d{3}\b)/g, '$1')
    .replace(/%\s*$/, '/100');
  try {
    return calculate(plain);
  } catch {
    return undefined;
  }
}

function rightAnswers(question: Question, moments: Moments): Answer[] {
  const { number, which, holds, change, largest, smallest } = question;
  const value = (source: string): Value => valueOf(source, moments);
  if (number) return [asNumber(value(number))];
  if (which) return [String(value(which))];
  if (holds) return [String(value(holds) === true)];
  if (change) {
    const [from, to] = [value(`before(${change})`), value(change)].map(asNumber);
    return [areEqual(from, to) ? 'stays' : to > from ? 'rises' : 'falls'];
  }
  const values = (largest ?? smallest)!.map((rival) => asNumber(value(rival.value)));
  const extreme = largest ? Math.max(...values) : Math.min(...values);
  return values.flatMap((other, index) => (areEqual(other, extreme) ? [String(index)] : []));
}

function isNear(given: number, right: number, within?: number): boolean {
  const isExact = within === undefined && isWhole(right);
  return isExact
    ? Math.abs(given - right) < 1e-3
    : Math.abs(given - right) <= (within ?? SLACK * Math.abs(right));
}

/** Without an answer, the reader asked to be shown. */
export function mark(question: Question, given: Answer | undefined, moments: Moments): Verdict {
  const right = rightAnswers(question, moments);
  if (given === undefined) return { mark: 'shown', right };
  const isRight =
    typeof given === 'number' ? isNear(given, right[0] as number, question.within) : right.includes(given);
  return { given, mark: isRight ? 'right' : 'wrong', right };
}
