/** All that the lattice knows of a model: log potentials for one sequence. -Infinity forbids a node or edge. */
export interface Scores {
  length: number;
  labelCount: number;
  /** `position * L + label` */
  node: Float64Array;
  /** L x L matrices, `previous * L + label`. Positions with the same edge scores share one. */
  edges: Float64Array;
  /** The matrix of the edges into each position. Position 0 has none. */
  edgeGroup: Int32Array;
}

/** A label for each position. */
export type Path = ArrayLike<number>;

export function rowAt<Grid extends Float64Array | Int32Array>(
  grid: Grid,
  { labelCount }: Scores,
  position: number,
): Grid {
  return grid.subarray(position * labelCount, (position + 1) * labelCount) as Grid;
}

export function edgesInto({ edges, edgeGroup, labelCount }: Scores, position: number): Float64Array {
  return edges.subarray(edgeGroup[position] * labelCount ** 2, (edgeGroup[position] + 1) * labelCount ** 2);
}

export function edgeScore(
  { edges, edgeGroup, labelCount }: Scores,
  position: number,
  previous: number,
  label: number,
): number {
  return position === 0 ? 0 : edges[(edgeGroup[position] * labelCount + previous) * labelCount + label];
}

export function pathScore(scores: Scores, path: Path): number {
  let total = 0;
  for (let i = 0; i < scores.length; i++) {
    total += edgeScore(scores, i, path[i - 1], path[i]) + scores.node[i * scores.labelCount + path[i]];
  }
  return total;
}
