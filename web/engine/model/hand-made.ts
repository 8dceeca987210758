import { StringTable, toBytes } from '../data/strings';
import { assembleModel } from './assemble';
import type { Model } from './model';

/** A textbook exercise: scores written down directly. */
export interface HandMadeModel {
  labels: string[];
  /** For each token, a score a label. */
  nodes: [token: string, scores: number[]][];
  /** Added to the first and to the last token's scores. */
  start: number[];
  stop: number[];
  /** L x L scores for the edges into a token, or with no token, for all edges. */
  edges: [token: string | undefined, scores: number[]][];
}

/** Weights must be finite, so this one stands for a potential of 0. */
export const IMPOSSIBLE = -1e30;

export function buildHandMadeModel({ labels, nodes, edges, start, stop }: HandMadeModel): Model {
  const features = [
    ...nodes.map(([token, scores]) => ({ line: 'U0:%x[0,0]', text: `U0:${token}`, scores })),
    ...[
      { line: 'Ustart:%x[-1,0]', text: 'Ustart:_B-1', scores: start },
      { line: 'Ustop:%x[1,0]', text: 'Ustop:_B+1', scores: stop },
    ].filter(({ scores }) => scores.some((score) => score !== 0)),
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
    return weights.push(...scores.map((score) => Math.max(score, IMPOSSIBLE))) - scores.length;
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
