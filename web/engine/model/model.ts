import type { FeatureSpace } from '../features/space';
import type { AnyModel } from './any-model';

/** A model of template features, laid out as in a CRF++ model file. A trigram MEMM's L^3 weights come last. */
export interface Model extends FeatureSpace {
  kind: 'crf' | 'hmm' | 'memm' | 'memm3';
  weights: Float32Array;
}

/** New values for some of a model's weights, by index. */
export type WeightEdits = ReadonlyMap<number, number>;

export function withEdits<Edited extends AnyModel>(model: Edited, edits: WeightEdits): Edited {
  if (edits.size === 0) return model;
  const weights = model.weights.slice();
  for (const [index, value] of edits) weights[index] = value;
  return { ...model, weights };
}

/** Whether nearly all the tokens that the model knows are single characters, as in word segmentation. */
export function readsCharacters(model: AnyModel): boolean {
  const isMostlySingle = (tokens: string[]) =>
    tokens.filter((token) => Array.from(token).length === 1).length > 0.9 * tokens.length;
  if (!('templates' in model)) return 'vocabularies' in model && isMostlySingle(model.vocabularies[0]);
  const { templates, strings } = model;
  const line = templates.find(
    ({ macros }) => macros.length === 1 && macros[0].column === 0 && macros[0].command === 'x',
  );
  if (!line) return false;
  const [before, after] = line.literals;
  const tokens: string[] = [];
  for (let id = 0; id < Math.min(strings.size, 20_000); id++) {
    const text = strings.text(id);
    const token = text.slice(before.length, text.length - after.length);
    if (text.startsWith(before) && !token.startsWith('_B')) tokens.push(token);
  }
  return isMostlySingle(tokens);
}
