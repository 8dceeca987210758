import { descentPath, type Point } from '../../engine/experiments/landscape';
import { type Algorithm, DEFAULT_SETTINGS } from '../../engine/training/settings';

export interface LandscapeSetup {
  l1: number;
  l2: number;
  start: Point;
  /** Of gradient descent. 0 is a line search. */
  rate: number;
}

/** One optimiser's way down. Throws an InputError if it cannot take the penalty. */
export function descentIn({ l1, l2, start, rate }: LandscapeSetup, algorithm: Algorithm) {
  return descentPath(
    { ...DEFAULT_SETTINGS, l1, l2, algorithm, rate: algorithm === 'gd' ? rate : 0, tolerance: 1e-4 },
    start,
  );
}
