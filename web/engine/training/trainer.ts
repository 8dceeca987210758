import { indices } from '../arrays';
import { type Corpus, goldLabels, selectSequences, sequenceCount } from '../data/corpus';
import { type AnyModel, taggerFor } from '../model/any-model';
import type { Value } from './objective';
import type { Step, StopReason, Work } from './optimiser';
import type { Job } from './prepare';
import type { WarmStart } from './warm-start';

export type Part = 'train' | 'test';

export interface Iteration extends Value {
  /** 0 is the start. */
  iteration: number;
  /** Passes over the training data so far. */
  passes: number;
  optimiser: string;
}

export type Advance = Step & Pick<Iteration, 'passes' | 'optimiser'>;

/** One run of any model, stepped an iteration at a time. */
export abstract class Trainer {
  /** Its weights are the run's own. Between steps they are those of the latest iteration. */
  abstract readonly model: AnyModel;
  latest?: Iteration;
  stop?: StopReason;
  threads = 1;
  /** Whether it went on from the job's warm start. */
  isWarm = false;
  /** Whether all weights are known to start at zero. */
  startsAtZero = false;
  protected isCancelled = false;

  constructor(readonly job: Job) {}

  /** The first call only measures the start. */
  protected abstract advance(): Work<Advance>;

  *step(): Work<Iteration> {
    const { value, stop, passes, optimiser } = yield* this.advance();
    const iteration = this.latest ? this.latest.iteration + 1 : 0;
    this.stop = this.isCancelled
      ? 'cancelled'
      : (stop ?? (iteration >= this.job.settings.maxIterations ? 'iterations' : undefined));
    const { objective, loss, gradientNorm } = value;
    return (this.latest = { objective, loss, gradientNorm, iteration, passes, optimiser });
  }

  /** Ends the run. A step that is under way must still be run to its end, which it reaches early. */
  cancel(): void {
    this.isCancelled = true;
    this.stop ??= 'cancelled';
  }

  /** What a later run could go on from, once this one has stopped. `model` has a copy of the weights. */
  warmStart(_model: AnyModel): WarmStart | undefined {
    return undefined;
  }

  /** Every token's best label. Only between steps. */
  decode(part: Part): Int32Array | undefined {
    const corpus = this.job[part];
    return corpus && taggerFor(this.model, corpus).decode();
  }

  /** On every `stride`th sequence. Only between steps. */
  accuracy(part: Part, stride = 1): number | undefined {
    const sample = this.sample(part, stride);
    return (
      sample && shareRight(taggerFor(this.model, sample).decode(), goldLabels(sample, this.model.labels))
    );
  }

  protected sample(part: Part, stride: number): Corpus | undefined {
    const corpus = this.job[part];
    return corpus && stride > 1
      ? selectSequences(
          corpus,
          indices(sequenceCount(corpus)).filter((s) => s % stride === 0),
        )
      : corpus;
  }
}

/** Tokens predicted as -1 are left out. */
export function shareRight(predicted: Int32Array, gold: Int32Array): number {
  let [right, total] = [0, 0];
  for (let token = 0; token < predicted.length; token++) {
    if (predicted[token] >= 0) total++;
    if (predicted[token] >= 0 && predicted[token] === gold[token]) right++;
  }
  return right / total;
}
