import { IntList } from '../arrays';
import type { FeatureTable } from './table';

const NO_EDGE = -1;
// With fewer, each would be so large a part of the problem that dual ascent slows down.
const FEWEST_SEQUENCES = 200;

/**
 * Training spends L x L work on each edge matrix of each sequence, which with many labels outweighs a short
 * sentence's tokens. So sentences are joined into sequences of about L tokens, with no edge between them, and
 * share their matrices. The objective is unchanged.
 */
export function joinShortSentences(table: FeatureTable, labelCount: number): FeatureTable {
  const { sequenceStarts: sentences, groupStarts: oldGroups, edgeStarts: oldStarts, edgeFeatures } = table;
  const tokens = table.edgeGroup.length;
  const least = Math.min(0.75 * labelCount, tokens / FEWEST_SEQUENCES);
  if (least < tokens / sentences.length) return table;

  const [sequenceStarts, groupStarts, starts, features] = [
    new IntList(),
    new IntList(),
    new IntList(),
    new IntList(),
  ];
  const edgeGroup = new Int32Array(tokens);
  const groupOfFeatures = new Map<string | number, number>();
  const renumbered: number[] = [];
  for (let s = 0, first = -Infinity; s + 1 < sentences.length; s++) {
    if (sentences[s] - first >= least) {
      sequenceStarts.push((first = sentences[s]));
      groupStarts.push(starts.length);
      groupOfFeatures.clear();
    } else edgeGroup[sentences[s]] = NO_EDGE;
    for (let group = oldGroups[s]; group < oldGroups[s + 1]; group++) {
      const fired = edgeFeatures.subarray(oldStarts[group], oldStarts[group + 1]);
      const key = fired.length === 1 ? fired[0] : fired.join();
      if (!groupOfFeatures.has(key)) {
        groupOfFeatures.set(key, groupOfFeatures.size);
        starts.push(features.length);
        for (const feature of fired) features.push(feature);
      }
      renumbered[group - oldGroups[s]] = groupOfFeatures.get(key)!;
    }
    for (let token = sentences[s] + 1; token < sentences[s + 1]; token++)
      edgeGroup[token] = renumbered[table.edgeGroup[token]];
  }
  sequenceStarts.push(tokens);
  groupStarts.push(starts.length);
  starts.push(features.length);
  return {
    ...table,
    sequenceStarts: sequenceStarts.toArray(),
    edgeGroup,
    groupStarts: groupStarts.toArray(),
    edgeStarts: starts.toArray(),
    edgeFeatures: features.toArray(),
  };
}
