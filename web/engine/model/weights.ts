// Looking through a model's weights.
import { toBytes } from '../data/strings';
import { weightsOfString } from '../features/space';
import { type AnyModel, hasFeatures } from './any-model';

export interface Feature {
  text: string;
  /** -1 for a U string. */
  previous: number;
  label: number;
  weight: number;
}

const BINS = 41;

export function summariseWeights({ weights }: AnyModel) {
  let [nonZero, largest] = [0, 0];
  for (let k = 0; k < weights.length; k++) {
    if (weights[k] !== 0) nonZero++;
    largest = Math.max(largest, Math.abs(weights[k]));
  }
  // Of the non-zero weights, from -largest to largest.
  const histogram = Array.from({ length: BINS }, () => 0);
  for (let k = 0; k < weights.length; k++) {
    if (weights[k] !== 0)
      histogram[Math.min(BINS - 1, Math.floor(((weights[k] / largest + 1) * BINS) / 2))]++;
  }
  return { total: weights.length, nonZero, largest, histogram };
}

/** The sum of the B lines that read nothing, at `from * L + to`. Absent if there are none. */
export function transitionMatrix(model: AnyModel): Float32Array | undefined {
  if (!hasFeatures(model))
    return model.kind === 'bilstm' ? undefined : model.weights.slice(0, model.labels.length ** 2);
  const { templates, strings, offsets, weights, labels } = model;
  const starts = templates
    .filter(({ kind, macros }) => kind === 'B' && macros.length === 0)
    .flatMap(({ text }) => offsets[strings.find(toBytes(text))] ?? []);
  if (starts.length === 0) return undefined;
  return Float32Array.from({ length: labels.length ** 2 }, (_, pair) =>
    starts.reduce((sum, start) => sum + weights[start + pair], 0),
  );
}

/** The `count` largest and most negative weights, of one label or all, among strings that contain `search`. */
export function topFeatures(model: AnyModel, label: number | undefined, search: string, count: number) {
  if (!hasFeatures(model)) return { positive: [], negative: [] };
  const { strings, offsets, weights, labels } = model;
  const wanted = search.toLowerCase();
  // The shared transitions have their own matrix, and would crowd the rest out.
  const bare = wanted === '' ? strings.find(toBytes('B')) : -1;
  const lists: { id: number; within: number; size: number }[][] = [[], []];
  for (let id = 0; id < strings.size; id++) {
    if (id === bare) continue;
    const width = weightsOfString(strings, id, labels.length);
    let matches: boolean | undefined = wanted === '' || undefined;
    for (let within = label ?? 0; within < width; within += label === undefined ? 1 : labels.length) {
      const weight = weights[offsets[id] + within];
      const list = lists[weight > 0 ? 0 : 1];
      const size = Math.abs(weight);
      if (size <= (list.length < count ? 0 : list[count - 1].size)) continue;
      if (!(matches ??= strings.text(id).toLowerCase().includes(wanted))) break;
      list.splice(list.findLastIndex((other) => other.size >= size) + 1, 0, { id, within, size });
      list.length = Math.min(list.length, count);
    }
  }
  const [positive, negative] = lists.map((list) =>
    list.map(({ id, within }): Feature => {
      const text = strings.text(id);
      return { text, ...labelsOfWeight(text, within, labels.length), weight: weights[offsets[id] + within] };
    }),
  );
  return { positive, negative };
}

/** Which labels the weight at `within` among a string's weights is for. */
export function labelsOfWeight(
  text: string,
  within: number,
  labelCount: number,
): Pick<Feature, 'previous' | 'label'> {
  return {
    previous: text.startsWith('U') ? -1 : Math.floor(within / labelCount),
    label: within % labelCount,
  };
}
