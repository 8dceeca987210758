import type { Corpus } from '../data/corpus';
import { expandTemplates } from '../features/expand';
import { weightsOfString } from '../features/space';
import { buildFeatureTable, type FeatureTable } from '../features/table';
import type { Model } from './model';

/** A model's features on some data, with a copy of just the weights that fire: often a small part of them. */
export function applyModel(model: Model, corpus: Corpus): { table: FeatureTable; weights: Float32Array } {
  const { templates, strings } = model;
  const offsets = new Int32Array(strings.size).fill(-1);
  const fired = expandTemplates(corpus, templates, (batch) => {
    const ids = strings.findAll(batch);
    for (let k = 0; k < ids.length; k++) if (ids[k] >= 0) offsets[ids[k]] = 0;
    return ids;
  });
  const weights = new Float32Array(pack(model, offsets));
  copyRows(model, offsets, weights);
  return { table: buildFeatureTable(corpus, templates, fired, offsets), weights };
}

/** Gives each string that is marked with 0 its place, and returns how many weights that makes. */
function pack({ strings, labels }: Model, offsets: Int32Array): number {
  let count = 0;
  for (let id = 0; id < offsets.length; id++) {
    if (offsets[id] < 0) continue;
    offsets[id] = count;
    count += weightsOfString(strings, id, labels.length);
  }
  return count;
}

function copyRows({ weights, offsets: sources }: Model, offsets: Int32Array, target: Float32Array): void {
  for (let id = offsets.length - 1, end = target.length; id >= 0; id--) {
    if (offsets[id] < 0) continue;
    const shift = sources[id] - offsets[id];
    for (let k = offsets[id]; k < end; k++) target[k] = weights[k + shift];
    end = offsets[id];
  }
}
