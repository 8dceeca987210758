// Weights by feature string, which unlike an index means the same in every release.
import { toBytes } from '../data/strings';
import { weightsOfString } from '../features/space';
import type { Model } from './model';

export function nameWeights({ strings, offsets, labels }: Model, indices: number[]): [string, number][] {
  const wanted = new Set(indices);
  const names = new Map<number, [string, number]>();
  for (let id = 0; id < strings.size && names.size < wanted.size; id++) {
    const count = weightsOfString(strings, id, labels.length);
    for (let place = 0; place < count; place++)
      if (wanted.has(offsets[id] + place)) names.set(offsets[id] + place, [strings.text(id), place]);
  }
  return indices.map((index) => names.get(index)!);
}

export function findWeights({ strings, offsets }: Model, text: string): number {
  const id = strings.find(toBytes(text));
  return id < 0 ? -1 : offsets[id];
}
