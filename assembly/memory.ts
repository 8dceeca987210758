// Records that TypeScript writes into memory. Their field order matches web/engine/kernels/records.ts.
// n is a sequence's length, L the number of labels, S is L rounded up to four lanes.

/** The group of a token that starts a sentence in the middle of a sequence (web/engine/features/join.ts). */
export const NO_EDGE = -1;

/** Which weights fire where. An edge group is the positions of one sequence that share their B strings. */
@unmanaged
export class FeatureTable {
  labelCount: i32;
  sequenceStarts: usize; // i32[sequences + 1], into the tokens
  gold: usize; // i32[tokens]
  nodeStarts: usize; // i32[tokens + 1], into nodeFeatures
  nodeFeatures: usize; // i32[], the first of a U string's L weights
  edgeGroup: usize; // i32[tokens], the group of the edge into a token, counted within its sequence, or NO_EDGE
  groupStarts: usize; // i32[sequences + 1], into the groups
  edgeStarts: usize; // i32[groups + 1], into edgeFeatures
  edgeFeatures: usize; // i32[], the first of a B string's L x L weights
}

/** One sequence in the log domain. A row plus its shift is the true value, so huge scores cost no digits. */
@unmanaged
export class Lattice {
  length: i32;
  labelCount: i32;
  edgeGroup: usize; // i32[n]
  node: usize; // f64[n][L]
  edges: usize; // f64[groups][L][L], after a matrix of zeros for NO_EDGE
  alpha: usize; // f64[n][L]
  alphaShift: usize; // f64[n]
  beta: usize; // f64[n][L]
  betaShift: usize; // f64[n]
  suffix: usize; // f64[n][L], node + beta, up to a shift
  marginals: usize; // f64[n][L]
  delta: usize; // f64[n][L]
  deltaShift: usize; // f64[n]
  path: usize; // i32[n]
  row: usize; // f64[L]
  pairs: usize; // f64[L][L]
}

/** One sequence's marginals in f32, and the buffers that compute them. */
@unmanaged
export class Marginals {
  node: usize; // f32[n][S]
  edges: usize; // f32[groups][matrixStride], summed over each group's positions
  potentials: usize; // f32[groups][matrixStride]
  transposed: usize; // f32[groups][S][S]
  alpha: usize; // f32[n][S]
  scales: usize; // f32[n], what brings each alpha row to a sum of one
  beta: usize; // f32[S]
  left: usize; // f32[n][S], alpha before each edge, sorted by group
  right: usize; // f32[n][S], potential x beta after each edge, sorted by group
  groupOffsets: usize; // i32[groups + 1], into left and right
  exact: Lattice;
}

/**
 * The dual method's state for either the nodes or the edges. A row is a token, or an edge group. Each
 * thread has a record of its own, and its own buffers from `current` on.
 */
@unmanaged
export class DualRows {
  width: i32;
  stride: i32;
  rowStarts: usize; // i32[sequences + 1], into the rows
  featureStarts: usize; // i32[rows + 1], into features
  features: usize;
  soleCounts: usize; // i32[rows], how many of a row's features are not repeats
  repeatStarts: usize; // i32[sequences], into repeats
  repeats: usize; // i32[], for each repeat a count and that many rows' offsets; a 0 ends a sequence's
  kept: usize; // f32[rows][stride], the dual variables
  current: usize; // f32[rows of a sequence][stride], the model's marginals
  change: usize; // f32[rows of a sequence][stride], current - kept
  sum: usize; // f32[stride]
  tallies: usize; // i32[2 x weights / width], for finding the repeats
}

/** Whether position `i` of a sequence, whose groups are `edgeGroup`, has an edge coming in. */
export function hasEdge(edgeGroup: usize, i: i32): bool {
  return i > 0 && int(edgeGroup, i) != NO_EDGE;
}

export function int(array: usize, index: i32): i32 {
  return load<i32>(array + ((<usize>index) << 2));
}

export function setInt(array: usize, index: i32, value: i32): void {
  store<i32>(array + ((<usize>index) << 2), value);
}

/** The address of a four-byte element. */
export function at4(array: usize, index: i32): usize {
  return array + ((<usize>index) << 2);
}

/** The address of an eight-byte element. */
export function at8(array: usize, index: i32): usize {
  return array + ((<usize>index) << 3);
}

export function padded(count: i32): i32 {
  return (count + 3) & ~3;
}

/** The f32 elements from one edge group's matrix to the next. The slack takes a last row's overhang. */
export function matrixStride(labelCount: i32): i32 {
  return padded(labelCount * labelCount) + 4;
}
