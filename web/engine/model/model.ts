import type { FeatureSpace } from '../features/space';

/** A linear-chain CRF, laid out as in a CRF++ model file. */
export interface Model extends FeatureSpace {
  weights: Float32Array;
}

/** New values for some of a model's weights, by index. */
export type WeightEdits = ReadonlyMap<number, number>;

export function withEdits(model: Model, edits: WeightEdits): Model {
  if (edits.size === 0) return model;
  const weights = model.weights.slice();
  for (const [index, value] of edits) weights[index] = value;
  return { ...model, weights };
}

/** Whether nearly all the tokens that the model knows are single characters, as in word segmentation. */
export function readsCharacters({ templates, strings }: Model): boolean {
  const line = templates.find(
    ({ macros }) => macros.length === 1 && macros[0].column === 0 && macros[0].command === 'x',
  );
  if (!line) return false;
  const [before, after] = line.literals;
  const lengths: number[] = [];
  for (let id = 0; id < Math.min(strings.size, 20_000); id++) {
    const text = strings.text(id);
    const token = text.slice(before.length, text.length - after.length);
    if (text.startsWith(before) && !token.startsWith('_B')) lengths.push(Array.from(token).length);
  }
  return lengths.filter((length) => length === 1).length > 0.9 * lengths.length;
}
