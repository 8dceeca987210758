import { sequenceCount, tokenCount, type Corpus } from '../engine/data/corpus';
import type { Checkpoints } from '../engine/training/checkpoints';
import type { Job } from '../engine/training/prepare';
import type { Training } from '../engine/training/training';
import { breathe } from './breathe';
import type { CurvePoint, Pace, RunUpdate } from './protocol';

const UPDATE_MS = 150;
const SLOW_ITERATION_MS = 500;
// Accuracy during a run is measured on a tenth of large data, but on no fewer tokens than this.
const LEAST_SAMPLE = 4000;

function sampleStride(corpus?: Corpus): number {
  return corpus
    ? Math.max(1, Math.floor(Math.min(10, tokenCount(corpus) / LEAST_SAMPLE, sequenceCount(corpus) / 20)))
    : 1;
}

/** Drives a training in slices, so that the worker keeps answering, and reports on it. */
export class Run {
  /** Settles when the weights are those of a whole iteration. */
  betweenSteps: Promise<void> = Promise.resolve();
  private stepsOwed = 0;
  private wake = () => {};
  private points: CurvePoint[] = [];
  private reportedAt = 0;
  private abandoned = false;

  constructor(
    private readonly training: Training,
    private readonly job: Job,
    private readonly checkpoints: Checkpoints,
    private pace: Pace,
    /** Time spent working, which leaves out pauses. */
    private seconds: number,
    private readonly listener: (update: Omit<RunUpdate, 'modelId'>) => void,
  ) {}

  async complete(): Promise<void> {
    const { training } = this;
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
    if (sampleStride(this.job.train) * sampleStride(this.job.test) === 1) return;
    await breathe();
    this.addPoint(1, 1);
    this.report('stopped');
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
    const { training, job } = this;
    const started = performance.now();
    for (const progress of training.step()) {
      if (performance.now() - this.reportedAt > UPDATE_MS) this.report('running', progress);
      await breathe();
      if (this.abandoned) return;
    }
    if (!training.stop) this.checkpoints.add(training.latest!.iteration, training.model.weights);
    const point = this.addPoint(sampleStride(job.train), sampleStride(job.test));
    point.seconds = this.seconds += (performance.now() - started) / 1000;
  }

  private addPoint(trainStride: number, testStride: number): CurvePoint {
    const { training, seconds } = this;
    const point = {
      ...training.latest!,
      seconds,
      trainAccuracy: training.accuracy('train', trainStride),
      testAccuracy: training.accuracy('test', testStride),
    };
    this.points.push(point);
    return point;
  }

  private report(state: RunUpdate['state'], progress = 0): void {
    this.reportedAt = performance.now();
    this.listener({ state, progress, stop: this.training.stop, points: this.points.splice(0) });
  }
}
