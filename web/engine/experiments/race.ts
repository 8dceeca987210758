import { finish, type StopReason } from '../training/optimiser';
import type { Job } from '../training/prepare';
import { startTraining } from '../training/start';

export interface RaceCurve {
  points: { passes: number; seconds: number; objective: number }[];
  /** Absent if time ran out. */
  stop?: StopReason;
}

/** Trains for at most `seconds`, not counting the finding of features. */
export function raceCurve(job: Job, seconds: number): RaceCurve {
  const training = startTraining(job);
  const points: RaceCurve['points'] = [];
  for (const started = performance.now(); !training.stop && (points.at(-1)?.seconds ?? 0) < seconds;) {
    const { passes, objective } = finish(training.step());
    points.push({ passes, objective, seconds: (performance.now() - started) / 1000 });
  }
  return { points, stop: training.stop };
}
