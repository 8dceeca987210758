import { goldLabels, sequenceCount, tokenCount } from '../engine/data/corpus';
import { fingerprint } from '../engine/data/strings';
import { testSetOf } from '../engine/metrics/compare';
import { labellingOf } from '../engine/metrics/labelling';
import { headline, score } from '../engine/metrics/score';
import type { Checkpoints } from '../engine/training/checkpoints';
import { shareRight, type Trainer } from '../engine/training/trainer';
import { breathe } from './breathe';
import type { CurvePoint, DataInputs, Pace, Part, RunResult, RunUpdate } from './protocol';
import { forgetTimes, noteTime } from './timings';

const UPDATE_MS = 150;
const SLOW_ITERATION_MS = 500;
// Accuracy during a run is measured on a tenth of large data, but on no fewer tokens than this.
const LEAST_SAMPLE = 4000;

/** Drives a training in slices, so that the worker keeps answering, and reports on it. */
export class Run {
  /** Settles when the weights are those of a whole iteration. */
  betweenSteps: Promise<void> = Promise.resolve();
  private stepsOwed = 0;
  private wake = () => {};
  private points: CurvePoint[] = [];
  // A run that is over in a moment is quicker if the page draws nothing meanwhile.
  private reportedAt = performance.now() + UPDATE_MS;
  private abandoned = false;

  constructor(
    private readonly training: Trainer,
    private readonly inputs: DataInputs,
    private readonly checkpoints: Checkpoints,
    private pace: Pace,
    /** Time spent working, which leaves out pauses. */
    private seconds: number,
    private readonly listener: (update: Omit<RunUpdate, 'modelId'>) => void,
  ) {}

  async complete(): Promise<void> {
    const { training } = this;
    forgetTimes();
    while (!training.stop) {
      if (this.pace.paused && training.latest && this.stepsOwed === 0) {
        this.report('paused');
        await this.sleep();
        continue;
      }
      this.stepsOwed = Math.max(0, this.stepsOwed - 1);
      await (this.betweenSteps = this.step());
      await breathe();
      if (!this.pace.slow || this.pace.paused || training.stop) continue;
      this.report('running');
      await this.sleep(SLOW_ITERATION_MS);
    }
    if (this.abandoned) return;
    this.report('stopped');
    if (!training.latest) return;
    await breathe();
    this.report('stopped', 0, this.result());
  }

  setPace(change: Partial<Pace>): void {
    this.pace = { ...this.pace, ...change };
    this.wake();
  }

  stepOnce(): void {
    this.stepsOwed++;
    this.setPace({ paused: true });
  }

  cancel(): void {
    this.training.cancel();
    this.wake();
  }

  /** Stops at once, leaving weights that nobody may use. */
  abandon(): void {
    this.abandoned = true;
    this.cancel();
  }

  private sleep(milliseconds?: number): Promise<void> {
    return new Promise((resolve) => {
      this.wake = resolve;
      if (milliseconds) setTimeout(resolve, milliseconds);
    });
  }

  private async step(): Promise<void> {
    const { training } = this;
    const started = performance.now();
    for (const progress of training.step()) {
      if (performance.now() - this.reportedAt > UPDATE_MS) this.report('running', progress);
      await breathe();
      if (this.abandoned) return;
    }
    const { iteration, passes } = training.latest!;
    noteTime('iteration', started, passes);
    if (!training.stop && !(iteration === 0 && training.startsAtZero))
      this.checkpoints.add(iteration, training.model.weights);
    const point = this.addPoint(this.sampledAccuracy('train'), this.sampledAccuracy('test'));
    point.seconds = this.seconds += (performance.now() - started) / 1000;
  }

  private sampledAccuracy(part: Part): number | undefined {
    const { job, model } = this.training;
    const corpus = job[part];
    if (!corpus) return undefined;
    // A trigram MEMM tags over pairs of labels, which costs far more.
    const cost = model.kind === 'memm3' ? Math.max(1, model.labels.length / 4) : 1;
    const stride = Math.min(
      cost * Math.min(10, tokenCount(corpus) / LEAST_SAMPLE),
      sequenceCount(corpus) / 20,
    );
    return this.training.accuracy(part, Math.max(1, Math.floor(stride)));
  }

  private addPoint(trainAccuracy?: number, testAccuracy?: number): CurvePoint {
    const point = { ...this.training.latest!, seconds: this.seconds, trainAccuracy, testAccuracy };
    this.points.push(point);
    return point;
  }

  /** Also measures the last point again, on all of the data. */
  private result(): RunResult {
    const { training } = this;
    const { test, settings } = training.job;
    const { labels } = training.model;
    const { reading, split, data } = this.inputs;
    const dataId = fingerprint(JSON.stringify([reading, split]) + data);
    const predicted = settings.algorithm === 'em' ? undefined : training.decode('test');
    const testAccuracy =
      test && predicted ? shareRight(predicted, goldLabels(test, labels)) : training.accuracy('test');
    this.addPoint(training.accuracy('train'), testAccuracy);
    if (!test || !predicted) return { dataId };
    const { measure, value } = headline(score(labellingOf(test, labels, predicted)));
    return { dataId, tested: { testSet: testSetOf(test), labels, predicted, measure, score: value } };
  }

  private report(state: RunUpdate['state'], progress = 0, result?: RunResult): void {
    this.reportedAt = performance.now();
    this.listener({ state, progress, result, stop: this.training.stop, points: this.points.splice(0) });
  }
}
