import { t } from '../language';
import type { Value } from './objective';

/** Long work, cut into slices. It yields the share that is done, so a caller can report it and stay awake. */
export type Work<Result> = Generator<number, Result, void>;

export function finish<Result>(work: Work<Result>): Result {
  for (;;) {
    const slice = work.next();
    if (slice.done) return slice.value;
  }
}

/** Reports `work` as the part of a larger job from `start` to `start + share`. */
export function* asPart<Result>(work: Work<Result>, start: number, share: number): Work<Result> {
  for (;;) {
    const slice = work.next();
    if (slice.done) return slice.value;
    yield start + share * slice.value;
  }
}

export const STOP_REASONS = [
  'proved',
  'converged',
  'precision',
  'iterations',
  'cancelled',
  'diverged',
  'oscillating',
  'slowed',
  'counted',
  'levelled',
  'epochs',
] as const;
export type StopReason = (typeof STOP_REASONS)[number];

export function describeStop(reason: StopReason, tolerance: number): string {
  const distance = `${Number((tolerance * 100).toPrecision(6))}%`;
  return {
    proved: t`the gradient is small enough to prove the objective within ${distance} of the optimum`,
    converged: t`the objective is estimated to be within ${distance} of the optimum`,
    precision: t`no step lowers the objective any further at the precision of the weights`,
    iterations: t`the most iterations allowed were reached, short of the optimum`,
    cancelled: t`it was cancelled; the model so far is kept`,
    diverged: t`the objective diverged, because the rate is too large`,
    oscillating: t`the weights bounce from side to side without settling, because the rate is too large`,
    slowed: t`the objective now falls too slowly to go on, though the optimum may be lower`,
    counted: t`an HMM with labels needs only one pass of counting`,
    levelled: t`the likelihood has levelled off, at an optimum that may be only a local one`,
    epochs: t`its epochs are done`,
  }[reason];
}

/** What the latest quarter of a run gains is a cautious guess at what is left, even when progress is slow. */
export class Plateau {
  private readonly lowest: number[] = [];
  private readonly objectives: number[] = [];

  constructor(private readonly tolerance: number) {}

  /** Takes each iteration's objective in turn. */
  isReached(objective: number): boolean {
    const { lowest } = this;
    this.objectives.push(objective);
    const best = Math.min(objective, lowest.at(-1) ?? Infinity);
    const window = Math.max(10, Math.ceil(lowest.push(best) / 4));
    return lowest.length > window && lowest[lowest.length - 1 - window] - best < (this.tolerance * best) / 3;
  }

  /** Whether the last ten iterations all came near the best, which a noisy optimiser's need not. */
  isStill(): boolean {
    return Math.max(...this.objectives.slice(-10)) < this.lowest.at(-1)! * (1 + this.tolerance / 3);
  }
}

export interface Step {
  /** At the weights that the step leaves in the workspace. */
  value: Value;
  stop?: StopReason;
  /** Set when this optimiser is getting nowhere, and another should take over. */
  stalled?: boolean;
}

export interface Optimiser {
  readonly name: string;
  /** The value at the first weights, if it is known without an evaluation. */
  readonly knownStart?: Value;
  /** `from` is the value at the current weights. Once `hurried()` is true, the step ends as soon as it can. */
  step(from: Value, hurried: () => boolean): Work<Step>;
}
