import type { LineCost } from '../features/space';
import type { Model } from '../model/model';
import { CrfLoss } from './crf-loss';
import { DualAscent } from './dual-ascent';
import { Lbfgs } from './lbfgs';
import { Objective, type Value } from './objective';
import type { Optimiser, StopReason, Work } from './optimiser';
import { type Job, prepare } from './prepare';
import type { Settings } from './settings';

export interface Iteration extends Value {
  /** 0 is the start, where every weight is zero. */
  iteration: number;
  /** Passes over the training data so far. */
  passes: number;
  optimiser: string;
}

/** One run, stepped an iteration at a time. */
export class Training {
  /** Its weights are the run's own. Between steps they are those of the latest iteration. */
  readonly model: Model;
  readonly costs: LineCost[];
  readonly settings: Settings;
  latest?: Iteration;
  stop?: StopReason;

  private readonly prepared: ReturnType<typeof prepare>;
  private readonly loss: CrfLoss;
  private readonly objective: Objective;
  private optimiser: Optimiser;
  private cancelled = false;
  private atZero = Infinity;

  constructor(job: Job) {
    this.prepared = prepare(job);
    const { space, costs, workspace, layout, vectors, spare, duals } = this.prepared;
    this.settings = job.settings;
    this.costs = costs;
    this.model = { ...space, weights: workspace.floats(vectors.weights, vectors.size) };
    this.loss = new CrfLoss(workspace, layout, vectors);
    this.objective = new Objective(workspace, vectors, job.settings, () => this.loss.addGradient());
    this.optimiser = duals
      ? new DualAscent(this.objective, this.loss, duals, spare, job.settings)
      : this.lbfgs();
  }

  *step(): Work<Iteration> {
    const { latest, settings } = this;
    const optimiser = this.optimiser.name;
    const step = latest
      ? yield* this.optimiser.step(latest, () => this.cancelled)
      : { value: yield* this.objective.evaluate() };
    let { value } = step;
    if (!latest) this.atZero = value.objective;
    if (step.stalled) {
      this.optimiser = this.lbfgs();
      if (!(value.objective < this.atZero)) {
        this.model.weights.fill(0);
        value = yield* this.objective.evaluate();
      }
    }

    const iteration = latest ? latest.iteration + 1 : 0;
    if (this.cancelled) this.stop = 'cancelled';
    else if (this.objective.provesWithin(value, settings.tolerance)) this.stop = 'proved';
    else this.stop = step.stop ?? (iteration >= settings.maxIterations ? 'iterations' : undefined);
    const { objective, loss, gradientNorm } = value;
    return (this.latest = { objective, loss, gradientNorm, iteration, passes: this.loss.passes, optimiser });
  }

  /** Ends the run. A step that is under way must still be run to its end, which it reaches early. */
  cancel(): void {
    this.cancelled = true;
    this.stop ??= 'cancelled';
  }

  /** The share of tokens whose Viterbi label is the gold one, in every `stride`th sequence. Only between steps. */
  accuracy(part: 'train' | 'test', stride = 1): number | undefined {
    const { workspace, layout, vectors, labelled, predicted } = this.prepared;
    const data = labelled[part];
    if (!data) return undefined;
    const { table, gold, sequenceStarts } = data;
    const labels = workspace.ints(predicted, gold.length);
    let [right, total] = [0, 0];
    for (let s = 0; s + 1 < sequenceStarts.length; s += stride) {
      workspace.kernels.decodeAll(layout.lattice.address, table, s, s + 1, vectors.weights, 1, predicted);
      for (let token = sequenceStarts[s]; token < sequenceStarts[s + 1]; token++, total++)
        if (labels[token] === gold[token]) right++;
    }
    return right / total;
  }

  private lbfgs(): Lbfgs {
    return new Lbfgs(this.objective, this.prepared.spare, this.settings.tolerance);
  }
}
