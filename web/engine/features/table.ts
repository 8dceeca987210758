import { IntList } from '../arrays';
import type { Corpus } from '../data/corpus';
import type { Template } from './template';
import { groupByKey, refine } from './tuples';

/** Which weights fire where. assembly/memory.ts describes the fields. */
export interface FeatureTable {
  sequenceStarts: Int32Array;
  nodeStarts: Int32Array;
  nodeFeatures: Int32Array;
  edgeGroup: Int32Array;
  groupStarts: Int32Array;
  edgeStarts: Int32Array;
  edgeFeatures: Int32Array;
}

/** `fired` holds, for each template, each token's string, or -1; `offsets` each string's first weight, or -1. */
export function buildFeatureTable(
  corpus: Corpus,
  templates: Template[],
  fired: Int32Array[],
  offsets: Int32Array,
): FeatureTable {
  const ofKind = (kind: Template['kind']) => fired.filter((_, line) => templates[line].kind === kind);
  const { sequenceStarts } = corpus;
  const tokens = corpus.lines.length;

  const bySequence = new Int32Array(tokens).fill(-1);
  for (let s = 0; s + 1 < sequenceStarts.length; s++)
    bySequence.fill(s, sequenceStarts[s] + 1, sequenceStarts[s + 1]);
  const varying = fired
    .filter((_, line) => templates[line].kind === 'B' && templates[line].macros.length > 0)
    .map((ids) => ids.map((id) => offsets[id] ?? -1));
  const { groupOfToken: edgeGroup, firstTokens } = varying.reduce(
    refine,
    groupByKey(bySequence, sequenceStarts.length),
  );

  // Groups are numbered in the order of the tokens, so each sequence has a run of them.
  const groupStarts = new IntList();
  for (let s = 0, group = 0; s < sequenceStarts.length; s++) {
    while (group < firstTokens.length && firstTokens[group] < sequenceStarts[s]) group++;
    groupStarts.push(group);
    const end = sequenceStarts[Math.min(s + 1, sequenceStarts.length - 1)];
    for (let token = sequenceStarts[s]; token < end; token++)
      edgeGroup[token] = Math.max(0, edgeGroup[token] - group);
  }

  const nodes = listByToken(ofKind('U'), tokens, offsets);
  const edges = listByToken(
    ofKind('B').map((line) => firstTokens.map((token) => line[token])),
    firstTokens.length,
    offsets,
  );
  return {
    sequenceStarts,
    nodeStarts: nodes.starts,
    nodeFeatures: nodes.features,
    edgeGroup,
    groupStarts: groupStarts.toArray(),
    edgeStarts: edges.starts,
    edgeFeatures: edges.features,
  };
}

function listByToken(
  lines: Int32Array[],
  tokens: number,
  offsets: Int32Array,
): { starts: Int32Array; features: Int32Array } {
  const starts = new Int32Array(tokens + 1);
  const features = new Int32Array(tokens * lines.length);
  let count = 0;
  for (let token = 0; token < tokens; token++) {
    for (let line = 0; line < lines.length; line++) {
      const id = lines[line][token];
      const feature = id < 0 ? -1 : offsets[id];
      if (feature >= 0) features[count++] = feature;
    }
    starts[token + 1] = count;
  }
  return { starts, features: features.subarray(0, count) };
}
