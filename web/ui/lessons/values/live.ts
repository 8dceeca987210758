// A lesson's expressions, worked out from the facts and written for the reader.
import { t } from '../../../engine/language';
import { grouped, quoted, withMinus } from '../../../engine/wording';
import { percent, short } from '../../common/numbers';
import {
  areEqual,
  ROUNDING,
  evaluate,
  parseExpression,
  quantitiesIn,
  type Scope,
  type Value,
} from './expression';
import type { Moments } from './facts';
import { type Pointed, QUANTITIES } from './quantities';

/** `{{expression}}`, or `{{expression %}}` for a share. */
export const PLACEHOLDER = /\{\{([^{}]+?)(%\s*)?\}\}/g;

export const expressionsIn = (text: string): string[] =>
  Array.from(text.matchAll(PLACEHOLDER), ([, source]) => source);

/** Throws for what is wrong with an expression whatever the model. */
export function checkExpression(source: string): void {
  for (const { name, words } of quantitiesIn(parseExpression(source))) {
    const takes = QUANTITIES.get(name)?.takes;
    if (!takes) throw new Error(t`there is no quantity called ${quoted(name)}`);
    if (words.length < takes[0])
      throw new Error(
        t`${quoted(name)} needs at least ${takes[0]} in its brackets, parted by spaces, and has ${words.length}`,
      );
    if (words.length > takes[1])
      throw new Error(t`${quoted(name)} takes at most ${takes[1]} in its brackets, and has ${words.length}`);
  }
}

function scopeOf({ now, before }: Moments): Scope {
  const lacking = (name: string): never => {
    throw new Error(t`the workbench has no value for ${quoted(name)} just now`);
  };
  return {
    read: (name, words) => QUANTITIES.get(name)!.read(now, words) ?? lacking(name),
    shifted(to) {
      if (to === 'before') return scopeOf({ now: before ?? now });
      const free = now.analysis?.free;
      if (!free || free.withoutGradient) return lacking(to);
      return scopeOf({ now: { ...now, analysis: free.afterUpdate(now.rate) } });
    },
  };
}

/** Throws with the cause if there is no value. */
export function valueOf(source: string, moments: Moments): Value {
  const value = evaluate(parseExpression(source), scopeOf(moments));
  if (Number.isNaN(value)) throw new Error(t`${quoted(source)} is not a number`);
  return value;
}

/** The cell or path that an expression is about, if it is about just one. */
export function pointedBy(source: string, { now }: Moments): Pointed | undefined {
  const [only, ...others] = quantitiesIn(parseExpression(source));
  if (!only || others.length > 0 || !now.analysis || source.includes('before(')) return undefined;
  return QUANTITIES.get(only.name)!.pointsAt?.(now.analysis, only.words, now);
}

export const isWhole = (value: number): boolean => areEqual(value, Math.round(value), ROUNDING);

export function written(value: Value, asPercent = false): string {
  if (typeof value === 'boolean') return value ? t`Yes` : t`No`;
  if (typeof value === 'string') return value;
  if (asPercent) return withMinus(percent(value));
  if (isWhole(value) && Math.abs(value) < 1e13) return withMinus(grouped(Math.round(value)));
  const isLong = Math.abs(value) >= 100 && Math.abs(value) < 1e5;
  return (isLong ? withMinus(value.toFixed(2)) : short(value, 4, 4)).replace(/(\.\d*[1-9])0+$|\.0+$/, '$1');
}
