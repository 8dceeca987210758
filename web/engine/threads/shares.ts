import type { FeatureTable } from '../features/table';
import { padded } from '../kernels/records';
import type { Crew } from './crew';

export const MOST_THREADS = 64;

/** Each thread needs its own copy of the gradient, and all share one memory bus. */
export const threadsByDefault = (cores: number): number => Math.min(cores, 4);

/** Roughly the multiply-adds in one pass over the data. */
export function passWorkOf(features: FeatureTable, labelCount: number): number {
  const { nodeFeatures, edgeFeatures, edgeStarts, edgeGroup } = features;
  const edgeWork = 3 * edgeGroup.length + 2 * edgeFeatures.length + 10 * edgeStarts.length;
  return (
    (padded(labelCount) + 8) *
    (2 * nodeFeatures.length + (edgeStarts.length > 1 ? labelCount * edgeWork : 50 * edgeGroup.length))
  );
}

// Multiply-adds a pass, some milliseconds' worth, that make one more thread pay.
const WORK_PER_THREAD = 2e7;

export const threadsFor = (passWork: number, crew?: Crew): number =>
  Math.max(1, Math.min(crew?.threads ?? 1, Math.floor(passWork / WORK_PER_THREAD)));

/** One thread's run of the sequences from `first` up to `end`. All threads get about as many tokens. */
export function shareOf(
  sequenceStarts: Int32Array,
  thread: number,
  threads: number,
  first = 0,
  end = sequenceStarts.length - 1,
): [first: number, end: number] {
  const boundary = (part: number) => {
    const token = sequenceStarts[first] + ((sequenceStarts[end] - sequenceStarts[first]) * part) / threads;
    let [low, high] = [first, end];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (sequenceStarts[middle] < token) low = middle + 1;
      else high = middle;
    }
    return low;
  };
  return [boundary(thread), boundary(thread + 1)];
}
