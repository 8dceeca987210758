import type { Workspace } from '../kernels/workspace';
import type { Work } from './optimiser';

export interface Penalty {
  l1: number;
  l2: number;
}

export interface Value {
  objective: number;
  /** The negative log-likelihood: the objective without its penalty. */
  loss: number;
  /** With an L1 penalty, of the steepest slope, since there is no gradient where a weight is 0. */
  gradientNorm: number;
}

/** Adds the data loss's gradient to the gradient vector, and returns the loss. */
export type DataLoss = () => Work<number>;

/** A loss a sequence at a time, as SGD and iterative scaling need it. */
export interface SequenceLoss {
  readonly sequenceCount: number;
  /** How many times the data has been gone through, for any purpose but accuracy. */
  passes: number;
  /** Adds factor x (expected - observed x gold counts) to the vector at `target`, and returns the loss. */
  addCounts(sequence: number, target: number, factor: number, observed: number): number;
  /** f#: how many features fire along any path. */
  firings(sequence: number): number;
  addObserved(counts: Float32Array): void;
}

/** Addresses in the workspace. */
export interface Vectors {
  size: number;
  weights: number;
  /** Of the smooth part: the loss and the L2 penalty. */
  gradient: number;
  /** The pseudo-gradient. Without an L1 penalty, the gradient itself. */
  slope: number;
}

/** loss + l1 sum |w| + l2 sum w^2, at the weights in the workspace. */
export class Objective {
  constructor(
    readonly workspace: Workspace,
    readonly vectors: Vectors,
    readonly penalty: Penalty,
    private readonly dataLoss: DataLoss,
  ) {}

  /** Also fills the gradient and the slope. */
  *evaluate(dataLoss = this.dataLoss): Work<Value> {
    const { kernels } = this.workspace;
    const { size, weights, gradient, slope } = this.vectors;
    const { l1, l2 } = this.penalty;
    kernels.scale(gradient, 2 * l2, weights, size);
    const loss = yield* dataLoss();
    let objective = loss + l2 * kernels.dot(weights, weights, size);
    if (l1 > 0) {
      objective += l1 * kernels.sumOfMagnitudes(weights, size);
      kernels.pseudoGradient(slope, gradient, weights, l1, size);
    }
    return { objective, loss, gradientNorm: Math.sqrt(kernels.dot(slope, slope, size)) };
  }

  /** weights = from + length x direction, but with an L1 penalty stopping at zero, by the slope at `from`. */
  move(from: number, length: number, direction: number): void {
    const { kernels } = this.workspace;
    const { size, weights, slope } = this.vectors;
    if (this.penalty.l1 > 0) kernels.stepWithinOrthant(weights, from, length, direction, slope, size);
    else kernels.addScaled(weights, from, length, direction, size);
  }

  /** The L2 penalty bends the objective, so the optimum is at most |slope|^2 / (4 l2) below it. */
  provesWithin({ objective, gradientNorm }: Value, tolerance: number): boolean {
    return gradientNorm ** 2 <= (4 * this.penalty.l2 * objective * tolerance) / (1 + tolerance);
  }
}
