// IIS and GIS. Each step minimises a bound on the objective that parts into one equation a weight
// (assembly/scaling.ts), so the objective never rises. The bound needs f#, the total count of features on a
// path, or anything larger: IIS uses each sequence's own, and GIS the largest for all.
import { indices } from '../arrays';
import { padded } from '../kernels/records';
import type { MemoryPlan } from '../kernels/workspace';
import type { Objective, SequenceLoss, Value } from './objective';
import { asPart, type Optimiser, Plateau, type Step, type Work } from './optimiser';

// Each group costs a vector. With more distinct totals than this, neighbouring ones share the larger.
const MOST_GROUPS = 32;
const GROUP_BYTES = 1e9;

export type ScalingLayout = ReturnType<typeof placeScaling>;

export function placeScaling(plan: MemoryPlan, size: number, isImproved: boolean) {
  const groups = isImproved ? Math.max(2, Math.min(MOST_GROUPS, Math.floor(GROUP_BYTES / (4 * size)))) : 1;
  // The slack takes the overhang of a vector's last row.
  const stride = padded(size) + 4;
  return {
    groups,
    stride,
    expected: plan.reserve(groups * stride, 4),
    totals: plan.reserve(groups, 4),
    scratch: plan.reserve(4 * groups, 4),
  };
}

export class IterativeScaling implements Optimiser {
  readonly name: string;
  private readonly plateau: Plateau;
  private readonly groupOf: Int32Array;
  private readonly groupCount: number;
  private readonly observed: number;
  private readonly before: number;
  private isPrimed = false;

  constructor(
    private readonly objective: Objective,
    private readonly loss: SequenceLoss,
    private readonly layout: ScalingLayout,
    spare: number[],
    tolerance: number,
  ) {
    const { workspace, vectors } = objective;
    this.name = layout.groups > 1 ? 'IIS' : 'GIS';
    this.plateau = new Plateau(tolerance);
    [this.observed, this.before] = spare;
    loss.addObserved(workspace.floats(this.observed, vectors.size));

    const firings = indices(loss.sequenceCount).map((sequence) => Math.max(1, loss.firings(sequence)));
    const distinct = Int32Array.from(new Set(firings)).toSorted();
    const every = Math.ceil(distinct.length / layout.groups);
    const totals = distinct.filter((_, k) => (distinct.length - 1 - k) % every === 0);
    this.groupCount = totals.length;
    this.groupOf = firings.map((count) => totals.findIndex((total) => total >= count));
    workspace.floats(layout.totals, totals.length).set(totals);
  }

  *step(from: Value): Work<Step> {
    const { workspace, vectors, penalty } = this.objective;
    const { size, weights } = vectors;
    const { expected, stride, totals, scratch } = this.layout;
    if (!this.isPrimed) yield* asPart(this.gatherExpected(), 0, 0);
    this.isPrimed = true;
    workspace.kernels.scale(this.before, 1, weights, size);
    workspace.kernels.scaleWeights(
      weights,
      this.before,
      this.observed,
      expected,
      stride,
      totals,
      this.groupCount,
      2 * penalty.l2,
      size,
      scratch,
    );
    const value = yield* this.objective.evaluate(() => this.gatherExpected());
    if (value.objective < from.objective)
      return { value, stop: this.plateau.isReached(value.objective) ? 'slowed' : undefined };
    workspace.kernels.scale(weights, 1, this.before, size);
    return { value: from, stop: 'slowed' };
  }

  /** One pass gives both the groups' expected counts and, from them, the loss's gradient. */
  private *gatherExpected(): Work<number> {
    const { workspace, vectors } = this.objective;
    const { size, gradient } = vectors;
    const { expected, stride } = this.layout;
    const { groupOf, groupCount } = this;
    workspace.floats(expected, groupCount * stride).fill(0);
    let loss = 0;
    for (let sequence = 0; sequence < groupOf.length; sequence++) {
      loss += this.loss.addCounts(sequence, expected + 4 * stride * groupOf[sequence], 1, 0);
      if (sequence % 1000 === 999) yield sequence / groupOf.length;
    }
    for (let group = 0; group < groupCount; group++)
      workspace.kernels.addScaled(gradient, gradient, 1, expected + 4 * stride * group, size);
    workspace.kernels.addScaled(gradient, gradient, -1, this.observed, size);
    this.loss.passes++;
    return loss;
  }
}
