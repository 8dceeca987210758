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
    const { space, workspace, layout, vectors, spare, duals } = this.prepared;
    this.settings = job.settings;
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

  /** The Viterbi labels of every `stride`th sequence, and -1 elsewhere. Only between steps. */
  decode(part: 'train' | 'test', stride = 1): Int32Array | undefined {
    const { workspace, layout, vectors, labelled, predicted } = this.prepared;
    const data = labelled[part];
    if (!data) return undefined;
    const labels = workspace.ints(predicted, data.gold.length).fill(-1);
    for (let s = 0; s + 1 < data.sequenceStarts.length; s += stride) {
      workspace.kernels.decodeAll(
        layout.lattice.address,
        data.table,
        s,
        s + 1,
        vectors.weights,
        1,
        predicted,
      );
    }
    return labels.slice();
  }

  accuracy(part: 'train' | 'test', stride = 1): number | undefined {
    const labels = this.decode(part, stride);
    if (!labels) return undefined;
    const { gold } = this.prepared.labelled[part]!;
    let [right, total] = [0, 0];
    for (let token = 0; token < labels.length; token++) {
      if (labels[token] >= 0) total++;
      if (labels[token] >= 0 && labels[token] === gold[token]) right++;
    }
    return right / total;
  }

  /** Only once the run has stopped, and if the model has every label of the test data. */
  testLoss(): number {
    const { workspace, layout, vectors, labelled } = this.prepared;
    const { table, sequenceStarts } = labelled.test!;
    return workspace.kernels.addGradient(
      layout.marginals.address,
      table,
      0,
      sequenceStarts.length - 1,
      vectors.weights,
      vectors.gradient,
      false,
      0,
      0,
      0,
    );
  }

  private lbfgs(): Lbfgs {
    return new Lbfgs(this.objective, this.prepared.spare, this.settings.tolerance);
  }
}
