import { range } from '../../engine/arrays';
import type { Path } from '../../engine/lattice/scores';
import { cached } from './analysis';
import type { Subject } from './readings';

/** Up to this many labels always have a row each. */
export const FEW_LABELS = 6;
const RANKED_ROWS = 5;

/** Which label stands in which row of each column. */
export interface Rows {
  count: number;
  /** Whether each column has its own likeliest labels, in place of one row a label. */
  isRanked: boolean;
  labelAt(position: number, row: number): number;
  /** -1 if the label is not shown there. */
  rowOf(position: number, label: number): number;
}

export function allRows(labelCount: number): Rows {
  return { count: labelCount, isRanked: false, labelAt: (_, row) => row, rowOf: (_, label) => label };
}

/** The likeliest labels, with the last places given up to `paths` and to `wanted` labels that must be seen. */
export function rankedRows(
  { analysis, beam }: Subject,
  paths: Path[],
  wanted: { position: number; label: number }[],
): Rows {
  const { labelCount, free } = analysis;
  const column = cached((i) => {
    // A pin should not reshuffle the labels that it has just ruled out.
    const weight = (label: number) => Math.max(analysis.marginal(i, label), free.marginal(i, label));
    const reached = (label: number) => beam?.reached[i * labelCount + label] ?? 0;
    const byRank = (a: number, b: number) => reached(b) - reached(a) || weight(b) - weight(a);
    const needed = [
      ...wanted.filter(({ position }) => position === i).map(({ label }) => label),
      ...paths.map((path) => path[i]),
    ];
    return [...new Set([...needed.filter((label) => label >= 0), ...range(labelCount).toSorted(byRank)])]
      .slice(0, RANKED_ROWS)
      .toSorted(byRank);
  });
  return {
    count: RANKED_ROWS,
    isRanked: true,
    labelAt: (i, row) => column(i)[row],
    rowOf: (i, label) => column(i).indexOf(label),
  };
}
