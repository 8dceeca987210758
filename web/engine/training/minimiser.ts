import type { Objective, SequenceLoss, Value } from './objective';
import type { Optimiser, Work } from './optimiser';
import type { Advance } from './trainer';

/** Takes a convex objective to its optimum: the start, then an optimiser's steps, with the proof that ends them. */
export class Minimiser {
  private atStart = Infinity;

  constructor(
    private readonly objective: Objective,
    private readonly loss: Pick<SequenceLoss, 'passes'>,
    private readonly tolerance: number,
    public optimiser: Optimiser,
    /** Takes over if the first one stalls. */
    private readonly makeFallback?: () => Optimiser,
  ) {}

  *advance(latest: Value | undefined, hurried: () => boolean): Work<Advance> {
    const { objective } = this;
    const optimiser = this.optimiser.name;
    const step = latest
      ? yield* this.optimiser.step(latest, hurried)
      : { value: this.optimiser.knownStart ?? (yield* objective.evaluate()) };
    let { value } = step;
    if (!latest) this.atStart = value.objective;
    if (step.stalled) {
      this.optimiser = this.makeFallback!();
      if (!(value.objective < this.atStart)) {
        objective.workspace.floats(objective.vectors.weights, objective.vectors.size).fill(0);
        value = yield* objective.evaluate();
      }
    }
    return {
      value,
      stop:
        value !== this.optimiser.knownStart && objective.provesWithin(value, this.tolerance)
          ? 'proved'
          : step.stop,
      passes: this.loss.passes,
      optimiser,
    };
  }
}
