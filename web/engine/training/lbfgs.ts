import { LineSearch, type Pair } from './line-search';
import type { Objective } from './objective';

/** How many spare vectors to give L-BFGS: a direction and 4 to 10 pairs, the more the smaller the model. */
export function lbfgsVectorCount(size: number): number {
  return 1 + 2 * Math.max(4, Math.min(10, Math.floor(48e6 / size)));
}

/** The last few steps stand in for the matrix of BFGS. */
export class Lbfgs extends LineSearch {
  readonly name: string;
  private readonly unused: Pair[] = [];
  /** Oldest first. */
  private readonly history: Pair[] = [];

  constructor(objective: Objective, [direction, ...spare]: number[], tolerance: number) {
    super(objective, direction, tolerance);
    this.name = objective.penalty.l1 > 0 ? 'OWL-QN' : 'L-BFGS';
    for (let i = 0; i + 1 < spare.length; i += 2)
      this.unused.push({ s: spare[i], y: spare[i + 1], curvature: 0 });
  }

  // The two-loop recursion: direction = -(estimated inverse Hessian) x slope.
  protected aim(): void {
    const { kernels } = this.objective.workspace;
    const { size, slope } = this.objective.vectors;
    const { direction, history } = this;
    const latest = history[history.length - 1];
    const shares = new Float64Array(history.length);
    kernels.scale(direction, -1, slope, size);
    // Each change to the direction also gives the dot product that the next one needs.
    let product = kernels.dot(latest.s, direction, size);
    for (let i = history.length - 1; i >= 0; i--) {
      const { y, curvature } = history[i];
      shares[i] = product / curvature;
      const scaling = i > 0 ? 1 : latest.curvature / kernels.dot(latest.y, latest.y, size);
      product = kernels.addScaledAndDot(direction, scaling, -shares[i], y, history[i - 1]?.s ?? y, size);
    }
    history.forEach(({ s, curvature }, i) => {
      const factor = shares[i] - product / curvature;
      product = kernels.addScaledAndDot(direction, 1, factor, s, history[i + 1]?.y ?? s, size);
    });
  }

  protected takePair(): Pair {
    return this.unused.pop() ?? this.history.shift()!;
  }

  protected learn(pair: Pair): void {
    (pair.curvature > 0 ? this.history : this.unused).push(pair);
  }

  protected forget(): void {
    this.unused.push(...this.history.splice(0));
  }
}
