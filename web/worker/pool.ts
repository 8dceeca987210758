import { InputError } from '../engine/errors';
import type { Trial, TrialResult } from '../engine/experiments/trial';
import { t } from '../engine/language';
import { Bridge } from './bridge';
import type { DataInputs } from './protocol';

/** Workers that each hold the data, and share out an experiment's trials. */
export class TrialPool {
  private readonly workers: Bridge[];
  private failure?: Error;

  constructor(kernels: ArrayBuffer, data: DataInputs, size: number) {
    const onCrash = (cause: string) => this.stop(new Error(t`a worker crashed (${cause})`));
    this.workers = Array.from(
      { length: size },
      () => new Bridge(kernels, { onStart: async ({ lab }) => lab.load(data), onCrash }),
    );
  }

  /** Results come back in the trials' order. `onResult` hears of each as it finishes. */
  async run(trials: Trial[], onResult: (result: TrialResult, index: number) => void): Promise<TrialResult[]> {
    const results: TrialResult[] = [];
    let next = 0;
    const work = async (worker: Bridge) => {
      while (next < trials.length && !this.failure) {
        const index = next++;
        const outcome = await worker.call(async ({ lab }) => lab.trial(trials[index]));
        if (outcome?.problem)
          this.stop(new InputError(outcome.problem.source, outcome.problem.cause, outcome.problem.line));
        else if (outcome) onResult((results[index] = outcome.value), index);
      }
    };
    await Promise.all(this.workers.map(work));
    if (this.failure) throw this.failure;
    return results;
  }

  /** Ends all work at once. `run` then throws the reason. */
  stop(reason = new Error(t`cancelled`)): void {
    this.failure ??= reason;
    for (const worker of this.workers) worker.stop();
  }
}
