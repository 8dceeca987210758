import { InputError } from '../errors';

export const ALGORITHMS = ['fast', 'lbfgs'] as const;

export interface Settings {
  /** `fast` takes the quickest way to the optimum; `lbfgs` is plain L-BFGS (OWL-QN with L1) from zero. */
  algorithm: (typeof ALGORITHMS)[number];
  l1: number;
  l2: number;
  /** Strings that occur fewer times get no weights. */
  minCount: number;
  /** How far above the optimum, as a share of the objective, a run may stop. */
  tolerance: number;
  maxIterations: number;
  seed: number;
}

export const DEFAULT_SETTINGS: Settings = {
  algorithm: 'fast',
  l1: 0,
  l2: 0.5,
  minCount: 1,
  tolerance: 0.001,
  maxIterations: 10_000,
  seed: 1,
};

const LARGEST_PENALTY = 1e9;

/** CRF++'s C as a penalty. */
export function penaltyOfCost(cost: number, norm: 'l1' | 'l2'): Pick<Settings, 'l1' | 'l2'> {
  if (!(cost >= 1 / LARGEST_PENALTY))
    throw new InputError('settings', 'the cost C must be above 0 (1e-9 at least)');
  return norm === 'l1' ? { l1: 1 / cost, l2: 0 } : { l1: 0, l2: 1 / (2 * cost) };
}

export function checkSettings({ l1, l2, minCount, tolerance, maxIterations, seed }: Settings): void {
  const rules: [holds: boolean, cause: string][] = [
    [l1 >= 0 && l1 <= LARGEST_PENALTY, 'the L1 penalty must be a number from 0 to 1e9'],
    [l2 >= 0 && l2 <= LARGEST_PENALTY, 'the L2 penalty must be a number from 0 to 1e9'],
    [Number.isInteger(minCount) && minCount >= 0, 'the frequency cut-off must be a whole number'],
    [tolerance > 0 && tolerance < 1, 'the stopping tolerance must be above 0 and below 1'],
    [
      Number.isInteger(maxIterations) && maxIterations >= 1,
      'the most iterations must be a whole number, 1 or more',
    ],
    [Number.isInteger(seed), 'the seed must be a whole number'],
  ];
  for (const [holds, cause] of rules) if (!holds) throw new InputError('settings', cause);
}
