import { StringTable, toBytes } from '../data/strings';
import { assembleModel } from './assemble';
import type { Model } from './model';

/** A textbook exercise: scores written down directly. */
export interface HandMadeModel {
  labels: string[];
  /** For each token, a score a label. */
  nodes: [token: string, scores: number[]][];
  /** L x L scores for the edges into a token, or with no token, for all edges. */
  edges: [token: string | undefined, scores: number[]][];
}

export function buildHandMadeModel({ labels, nodes, edges }: HandMadeModel): Model {
  const features = [
    ...nodes.map(([token, scores]) => ({ line: 'U0:%x[0,0]', text: `U0:${token}`, scores })),
    ...edges.map(([token, scores]) =>
      token === undefined
        ? { line: 'B', text: 'B', scores }
        : { line: 'B0:%x[0,0]', text: `B0:${token}`, scores },
    ),
  ];
  const strings = new StringTable();
  const weights: number[] = [];
  const offsets = Int32Array.from(features, ({ text, scores }) => {
    strings.intern(toBytes(text));
    return weights.push(...scores) - scores.length;
  });
  const templateLines = [...new Set(features.map(({ line }) => line))];
  return assembleModel({
    labels,
    templateLines,
    columnCount: 1,
    strings,
    offsets,
    weights: Float32Array.from(weights),
  });
}
