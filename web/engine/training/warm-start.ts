// After an edit to the template or the penalty, dual ascent can go on from where the last run ended. Its kept
// marginals belong to tokens, not to features, so they fit any template whose edges are grouped alike.
import { weightsOfString } from '../features/space';
import type { FeatureTable } from '../features/table';
import type { Model } from '../model/model';
import type { Penalty } from './objective';

export interface DualState {
  nodes: Float32Array;
  edges: Float32Array;
}

/** What a run leaves for the next on the same data. */
export interface WarmStart extends DualState {
  model: Model;
  penalty: Penalty;
  objective: number;
  grouping: Grouping;
}

type Grouping = Pick<FeatureTable, 'sequenceStarts' | 'groupStarts' | 'edgeGroup'>;

/** Under this work a pass, a run from zero takes a moment, and shows the whole curve. */
export const LEAST_WORK = 1e8;

const isSame = (a: Int32Array, b: Int32Array) =>
  a.length === b.length && a.every((value, k) => value === b[k]);

const strengthOf = ({ l1, l2 }: Penalty) => l1 + l2;

/** Under a much stronger penalty, a run from zero is as quick. */
export function helps({ grouping, penalty }: WarmStart, table: FeatureTable, wanted: Penalty): boolean {
  return (
    strengthOf(wanted) <= 2 * strengthOf(penalty) &&
    (['sequenceStarts', 'groupStarts', 'edgeGroup'] as const).every((key) =>
      isSame(grouping[key], table[key]),
    )
  );
}

/** At the optimum, observed minus kept counts balance the penalty's slope, so they shrink with it, by about its root. */
export function shareToKeep(from: Penalty, to: Penalty): number {
  return Math.min(1, Math.sqrt(strengthOf(to) / strengthOf(from)));
}

/** Writes the old weights of each of `model`'s strings into `target`. */
export function copyWeights(from: Model, model: Model, target: Float32Array): void {
  const { strings, offsets, labels } = model;
  const starts = strings.starts.values;
  for (let id = 0; id < strings.size; id++) {
    const known = from.strings.find(strings.pool, starts[id], starts[id + 1]);
    for (let k = known < 0 ? 0 : weightsOfString(strings, id, labels.length); k-- > 0;)
      target[offsets[id] + k] = from.weights[from.offsets[known] + k];
  }
}
