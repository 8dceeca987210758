import type { Objective, Value } from './objective';
import type { Optimiser, Step, Work } from './optimiser';

/** A past step `s`, the change `y` that it made in the gradient, and s . y. */
interface Pair {
  s: number;
  y: number;
  curvature: number;
}

const SUFFICIENT_DECREASE = 1e-4;
const MOST_TRIALS = 20;

/** How many spare vectors to give L-BFGS: a direction and 4 to 10 pairs, the more the smaller the model. */
export function lbfgsVectorCount(size: number): number {
  return 1 + 2 * Math.max(4, Math.min(10, Math.floor(48e6 / size)));
}

/** L-BFGS with a backtracking line search. With an L1 penalty it is OWL-QN: no step crosses zero. */
export class Lbfgs implements Optimiser {
  readonly name: string;
  private readonly direction: number;
  private readonly unused: Pair[] = [];
  /** Oldest first. */
  private readonly history: Pair[] = [];
  private readonly objectives: number[] = [];

  constructor(
    private readonly objective: Objective,
    [direction, ...spare]: number[],
    private readonly tolerance: number,
  ) {
    this.name = objective.penalty.l1 > 0 ? 'OWL-QN' : 'L-BFGS';
    this.direction = direction;
    for (let i = 0; i + 1 < spare.length; i += 2)
      this.unused.push({ s: spare[i], y: spare[i + 1], curvature: 0 });
  }

  *step(from: Value, hurried: () => boolean): Work<Step> {
    const hadHistory = this.history.length > 0;
    let value = yield* this.searchLine(from, hurried);
    if (!value && hadHistory && !hurried()) {
      this.unused.push(...this.history.splice(0));
      value = yield* this.searchLine(from, hurried);
    }
    if (!value) return { value: from, stop: 'precision' };
    this.objectives.push(value.objective);
    return { value, stop: this.hasLevelledOff() ? 'converged' : undefined };
  }

  // What the latest quarter of a run gains is a cautious guess at what is left, even when progress is slow.
  private hasLevelledOff(): boolean {
    const { objectives, tolerance } = this;
    const window = Math.max(10, Math.ceil(objectives.length / 4));
    const latest = objectives[objectives.length - 1];
    return (
      objectives.length > window &&
      objectives[objectives.length - 1 - window] - latest < (tolerance * latest) / 3
    );
  }

  /** Moves the weights to a lower objective, or leaves everything as it was and returns nothing. */
  private *searchLine(from: Value, hurried: () => boolean): Work<Value | undefined> {
    const { workspace, vectors, penalty } = this.objective;
    const { kernels } = workspace;
    const { size, weights, gradient, slope } = vectors;
    const { direction } = this;

    this.findDirection(from);
    const descent = kernels.dot(direction, slope, size);
    if (!(descent < 0)) return undefined;

    // The pair first holds the old weights and gradient, and then the differences.
    const pair = this.unused.pop() ?? this.history.shift()!;
    kernels.scale(pair.s, 1, weights, size);
    kernels.scale(pair.y, 1, gradient, size);
    const restoreSlope = () =>
      penalty.l1 > 0 && kernels.pseudoGradient(slope, pair.y, pair.s, penalty.l1, size);

    for (let trial = 0, length = 1; trial < MOST_TRIALS && !hurried(); trial++) {
      if (penalty.l1 > 0) kernels.stepWithinOrthant(weights, pair.s, length, direction, slope, size);
      else kernels.addScaled(weights, pair.s, length, direction, size);
      const value = yield* this.objective.evaluate();
      const gain = from.objective - value.objective;
      if (gain > 0 && gain >= -SUFFICIENT_DECREASE * length * descent) {
        kernels.addScaled(pair.s, weights, -1, pair.s, size);
        kernels.addScaled(pair.y, gradient, -1, pair.y, size);
        pair.curvature = kernels.dot(pair.s, pair.y, size);
        (pair.curvature > 0 ? this.history : this.unused).push(pair);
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
    this.unused.push(pair);
    return undefined;
  }

  // The two-loop recursion: direction = -(estimated inverse Hessian) x slope. The first step has length 1.
  private findDirection({ gradientNorm }: Value): void {
    const { kernels } = this.objective.workspace;
    const { size, slope } = this.objective.vectors;
    const { direction, history } = this;
    const latest = history.at(-1);
    kernels.scale(direction, latest ? -1 : -1 / gradientNorm, slope, size);
    if (!latest) return;

    const shares = new Float64Array(history.length);
    for (let i = history.length - 1; i >= 0; i--) {
      shares[i] = kernels.dot(history[i].s, direction, size) / history[i].curvature;
      kernels.addScaled(direction, direction, -shares[i], history[i].y, size);
    }
    kernels.scale(direction, latest.curvature / kernels.dot(latest.y, latest.y, size), direction, size);
    history.forEach(({ s, y, curvature }, i) => {
      kernels.addScaled(
        direction,
        direction,
        shares[i] - kernels.dot(y, direction, size) / curvature,
        s,
        size,
      );
    });
  }
}
