// The numbers that one sentence's lattice is made from, in terms that mean the same in every release.
import type { Sentence } from '../../worker/protocol';
import type { Scene } from './schema';

/** Each feature string that has weights, with where they lie among the sentence's. */
function stringsWithWeights({ strings, offsets, weights }: Sentence) {
  const found = strings
    .map((text, id) => ({ text, start: offsets[id] }))
    .filter(({ start }) => start >= 0)
    .toSorted((a, b) => a.start - b.start);
  return found.map((string, k) => ({ ...string, end: found[k + 1]?.start ?? weights.length }));
}

// JSON has no -Infinity.
const written = (scores: Float64Array) => Array.from(scores, (score) => (score > -Infinity ? score : null));
const read = (scores: (number | null)[]) => Float64Array.from(scores, (score) => score ?? -Infinity);

export function numbersOf(sentence: Sentence): Pick<Scene, 'weights' | 'scores'> {
  const { fixedScores, labels, gold, weights } = sentence;
  if (!fixedScores)
    return {
      weights: stringsWithWeights(sentence).map(({ text, start, end }) => [
        text,
        // Nine digits tell any two 32-bit floats apart.
        Array.from(weights.subarray(start, end), (weight) => Number(weight.toPrecision(9))),
      ]),
    };
  const { node, edges, edgeGroup } = fixedScores;
  return {
    scores: {
      labels,
      gold: gold && [...gold],
      node: written(node),
      edges: written(edges),
      edgeGroup: [...edgeGroup],
    },
  };
}

/** The edits that give the sentence the weights that were written down. */
export function correctionsOf(sentence: Sentence, { weights }: Scene): [index: number, value: number][] {
  const wanted = new Map(weights);
  return stringsWithWeights(sentence).flatMap(({ text, start, end }) =>
    (wanted.get(text) ?? [])
      .slice(0, end - start)
      .map(Math.fround)
      .flatMap((weight, k): [number, number][] =>
        weight === sentence.weights[start + k] ? [] : [[sentence.modelIndices[start + k], weight]],
      ),
  );
}

/** The sentence with the scores that were written down. It is the same object if it has them, or they do not fit. */
export function withScores(sentence: Sentence, { scores }: Scene): Sentence {
  if (!scores || !sentence.fixedScores) return sentence;
  if (JSON.stringify(scores) === JSON.stringify(numbersOf(sentence).scores)) return sentence;
  const { labels, gold, node, edges, edgeGroup } = scores;
  const [length, labelCount] = [sentence.rows.length, labels.length];
  const fits =
    node.length === length * labelCount &&
    edgeGroup.length === length &&
    edgeGroup.slice(1).every((group) => group >= 0 && (group + 1) * labelCount ** 2 <= edges.length) &&
    (!gold || (gold.length === length && gold.every((label) => label >= -1 && label < labelCount)));
  if (!fits) return sentence;
  return {
    ...sentence,
    labels,
    gold: gold && Int32Array.from(gold),
    fixedScores: {
      length,
      labelCount,
      node: read(node),
      edges: read(edges),
      edgeGroup: Int32Array.from(edgeGroup),
    },
  };
}
