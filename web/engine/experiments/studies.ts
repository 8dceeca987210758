// Each study is a list of trials, with a name for each.
import { range } from '../arrays';

import { isRule, linesOf } from '../features/syntax';
import { t } from '../language';
import { penaltyOfCost } from '../training/settings';
import type { Trial } from './trial';

export interface NamedTrial extends Trial {
  name: string;
  /** The setting that varies, where it is a number. */
  x?: number;
}

export const COSTS = [0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100];
const SHARES = [1 / 32, 1 / 16, 1 / 8, 1 / 4, 1 / 2, 3 / 4, 1];

/** The whole template, then the template without each line in turn. `x` is that line's number. */
export function leaveOneOut(base: Trial): NamedTrial[] {
  const lines = linesOf(base.template);
  const rules = range(lines.length).filter((k) => isRule(lines[k]));
  const without = rules.length < 2 ? [] : rules;
  return [
    { ...base, name: t`All lines` },
    ...without.map((k) => ({
      ...base,
      name: lines[k].trim(),
      x: k + 1,
      template: lines.with(k, '').join('\n'),
    })),
  ];
}

export function penaltySweep(base: Trial, norm: 'l1' | 'l2'): NamedTrial[] {
  // An L1 penalty of 1/100 is next to none, and very slow to converge.
  const costs = norm === 'l1' ? COSTS.slice(0, -2) : COSTS;
  return costs.map((cost) => ({
    ...base,
    name: `C = ${cost}`,
    x: cost,
    settings: { ...base.settings, ...penaltyOfCost(cost, norm) },
  }));
}

export function crossValidation(base: Trial, count: number): NamedTrial[] {
  return range(count).map((index) => ({ ...base, name: t`Fold ${index + 1}`, fold: { index, count } }));
}

export function learningCurve(base: Trial): NamedTrial[] {
  return SHARES.map((share) => ({ ...base, name: `${Number((100 * share).toFixed(1))}%`, x: share, share }));
}

export function meanAndDeviation(values: number[]): { mean: number; deviation: number } {
  const mean = values.reduce((sum, value) => sum + value, 0) / values.length;
  return {
    mean,
    deviation: Math.sqrt(values.reduce((sum, value) => sum + (value - mean) ** 2, 0) / (values.length - 1)),
  };
}
