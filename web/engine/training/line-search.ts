import type { Objective, Value } from './objective';
import { Plateau, type Optimiser, type Step, type Work } from './optimiser';

/** A step `s`, the change `y` that it made in the gradient, and s . y. */
export interface Pair {
  s: number;
  y: number;
  curvature: number;
}

const SUFFICIENT_DECREASE = 1e-4;
const MOST_TRIALS = 20;

/**
 * What gradient descent, BFGS and L-BFGS share: a direction, then a backtracking search along it. With an L1
 * penalty no step crosses zero, which makes L-BFGS into OWL-QN.
 */
export abstract class LineSearch implements Optimiser {
  abstract readonly name: string;
  private readonly plateau: Plateau;
  private hasLearned = false;

  constructor(
    protected readonly objective: Objective,
    protected readonly direction: number,
    tolerance: number,
  ) {
    this.plateau = new Plateau(tolerance);
  }

  /** Fills `direction` from the slope and from what was learned. */
  protected abstract aim(): void;
  /** Two vectors to work in. */
  protected abstract takePair(): Pair;
  /** Takes the pair back: after a step, with a curvature above 0 if there is something to learn from it. */
  protected abstract learn(pair: Pair): void;
  protected abstract forget(): void;

  *step(from: Value, hurried: () => boolean): Work<Step> {
    let value = yield* this.search(from, hurried);
    if (!value && this.hasLearned && !hurried()) {
      this.forget();
      this.hasLearned = false;
      value = yield* this.search(from, hurried);
    }
    if (!value) return { value: from, stop: 'precision' };
    return { value, stop: this.plateau.isReached(value.objective) ? 'converged' : undefined };
  }

  /** Moves the weights to a lower objective, or leaves everything as it was and returns nothing. */
  private *search(from: Value, hurried: () => boolean): Work<Value | undefined> {
    const { workspace, vectors, penalty } = this.objective;
    const { kernels } = workspace;
    const { size, weights, gradient, slope } = vectors;
    const { direction } = this;

    // With nothing learned yet, the step is downhill and of length 1.
    if (this.hasLearned) this.aim();
    else kernels.scale(direction, -1 / from.gradientNorm, slope, size);
    const descent = kernels.dot(direction, slope, size);
    if (!(descent < 0)) return undefined;

    // The pair first holds the old weights and gradient, and then the differences.
    const pair = Object.assign(this.takePair(), { curvature: 0 });
    kernels.scale(pair.s, 1, weights, size);
    kernels.scale(pair.y, 1, gradient, size);
    const restoreSlope = () =>
      penalty.l1 > 0 && kernels.pseudoGradient(slope, pair.y, pair.s, penalty.l1, size);

    for (let trial = 0, length = 1; trial < MOST_TRIALS && !hurried(); trial++) {
      this.objective.move(pair.s, length, direction);
      const value = yield* this.objective.evaluate();
      const gain = from.objective - value.objective;
      if (gain > 0 && gain >= -SUFFICIENT_DECREASE * length * descent) {
        kernels.addScaled(pair.s, weights, -1, pair.s, size);
        kernels.addScaled(pair.y, gradient, -1, pair.y, size);
        pair.curvature = kernels.dot(pair.s, pair.y, size);
        this.hasLearned ||= pair.curvature > 0;
        this.learn(pair);
        return value;
      }
      restoreSlope();
      // The lowest point of the parabola through what is known, kept between a tenth and a half.
      const share = (descent * length) / (2 * (gain + descent * length));
      length *= share > 0.1 ? Math.min(share, 0.5) : 0.1;
    }
    kernels.scale(weights, 1, pair.s, size);
    kernels.scale(gradient, 1, pair.y, size);
    restoreSlope();
    this.learn(pair);
    return undefined;
  }
}
