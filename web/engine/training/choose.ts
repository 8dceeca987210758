import type { MemoryPlan } from '../kernels/workspace';
import { Bfgs, reserveBfgsMatrix } from './bfgs';
import { FixedRateDescent, Sgd, SteepestDescent } from './descent';
import { IterativeScaling, placeScaling } from './iterative-scaling';
import { Lbfgs, lbfgsVectorCount } from './lbfgs';
import type { Objective, SequenceLoss } from './objective';
import type { Optimiser } from './optimiser';
import type { Settings } from './settings';

/**
 * Reserves the vectors of an objective and of the chosen optimiser, and gives a way to make that optimiser
 * once they exist. `tail` more numbers follow the weights and the gradient, for the loss's own use.
 */
export function planOptimiser(plan: MemoryPlan, size: number, settings: Settings, tail = 0) {
  const { algorithm, tolerance, rate } = settings;
  const matrix = algorithm === 'bfgs' ? reserveBfgsMatrix(plan, size) : 0;
  const scaling =
    algorithm === 'iis' || algorithm === 'gis' ? placeScaling(plan, size, algorithm === 'iis') : undefined;
  const vector = () => plan.reserve(size, 4);
  const [weights, gradient] = [plan.reserve(size + tail, 4), plan.reserve(size + tail, 4)];
  const vectors = { size, weights, gradient, slope: settings.l1 > 0 ? vector() : gradient };
  const spare = Array.from(
    { length: algorithm === 'fast' || algorithm === 'lbfgs' ? lbfgsVectorCount(size) : 4 },
    vector,
  );

  function makeOptimiser(objective: Objective, loss: SequenceLoss): Optimiser {
    if (scaling) return new IterativeScaling(objective, loss, scaling, spare, tolerance);
    if (algorithm === 'bfgs') return new Bfgs(objective, spare, matrix, tolerance);
    if (algorithm === 'sgd') return new Sgd(objective, loss, spare[0], settings);
    if (algorithm === 'gd')
      return rate > 0
        ? new FixedRateDescent(objective, spare[0], settings)
        : new SteepestDescent(objective, spare, tolerance);
    return new Lbfgs(objective, spare, tolerance);
  }
  return { vectors, spare, makeOptimiser };
}
