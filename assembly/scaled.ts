// Forward-backward for training: f32, in the probability domain, each alpha row scaled to a sum of one.
//
// WebAssembly cannot flush subnormals, so every factor is kept at or above FLOOR. That only adds mass, and
// at any position the probability of what was added is at most FLOOR x beta x scale. The backward pass
// watches that product, and gives the sequence up to the log domain when it could matter.
import { at4, FeatureTable, hasEdge, int, matrixStride, padded, Marginals, setInt } from './memory';
import { combineRows, gatherEach } from './rows';
import { expFloats, fillTail, maxLanes, sumLanes } from './simd';

const FLOOR: f32 = 1e-18;
const LARGEST_BETA: f32 = 1e11;
// Past this, f32 scores are too coarse.
const LARGEST_SCORE: f32 = 128;

/** Fills the marginals and returns the loss, or NaN when f32 will not do. */
export function scaledMarginals(m: Marginals, table: FeatureTable, sequence: i32, weights: usize): f64 {
  const first = int(table.sequenceStarts, sequence);
  const n = int(table.sequenceStarts, sequence + 1) - first;
  const firstGroup = int(table.groupStarts, sequence);
  const groups = int(table.groupStarts, sequence + 1) - firstGroup;
  const edgeGroup = at4(table.edgeGroup, first);
  const L = table.labelCount;

  gatherEach(m.node, n, L, padded(L), weights, table.nodeFeatures, at4(table.nodeStarts, first));
  const edgeStarts = at4(table.edgeStarts, firstGroup);
  gatherEach(m.potentials, groups, L * L, matrixStride(L), weights, table.edgeFeatures, edgeStarts);
  const goldScore = nodePotentials(m, table, first, n) + edgePotentials(m, table, first, n, groups);
  if (isNaN(goldScore)) return NaN;
  const logZ = forward(m, edgeGroup, n, L);
  findGroupEnds(m.groupOffsets, edgeGroup, n, groups);
  if (!backward(m, edgeGroup, n, L)) return NaN;
  for (let g = 0; g < groups; g++) expectedTransitions(m, g, L);
  return logZ - goldScore;
}

// Returns the gold labels' score, less the maxima that were taken out.
function nodePotentials(m: Marginals, table: FeatureTable, first: i32, n: i32): f64 {
  const L = table.labelCount;
  const S = padded(L);
  let goldScore: f64 = 0;
  for (let i = 0; i < n; i++) {
    const row = at4(m.node, i * S);
    if (!inline.always(subtractMaximum(row, L))) return NaN;
    goldScore += load<f32>(at4(row, int(table.gold, first + i)));
  }
  expFloats(m.node, n * S, FLOOR);
  return goldScore;
}

// Returns the gold transitions' score, less the maxima that were taken out.
function edgePotentials(m: Marginals, table: FeatureTable, first: i32, n: i32, groups: i32): f64 {
  const L = table.labelCount;
  const S = padded(L);
  const stride = matrixStride(L);
  for (let g = 0; g < groups; g++) if (!subtractMaximum(at4(m.potentials, g * stride), L * L)) return NaN;
  let goldScore: f64 = 0;
  for (let token = first + 1; token < first + n; token++) {
    if (!hasEdge(table.edgeGroup, token)) continue;
    const pair = int(table.gold, token - 1) * L + int(table.gold, token);
    goldScore += load<f32>(at4(m.potentials, int(table.edgeGroup, token) * stride + pair));
  }
  for (let g = 0; g < groups; g++) {
    const matrix = at4(m.potentials, g * stride);
    expFloats(matrix, L * L, FLOOR);
    transpose(at4(m.transposed, g * S * S), matrix, L);
  }
  return goldScore;
}

function subtractMaximum(values: usize, count: i32): bool {
  fillTail(values, count, -Infinity);
  const end = at4(values, count);
  let best = v128.load(values);
  for (let p = values + 16; p < end; p += 16) best = f32x4.pmax(best, v128.load(p));
  best = maxLanes(best);
  for (let p = values; p < end; p += 16) v128.store(p, f32x4.sub(v128.load(p), best));
  return abs(f32x4.extract_lane(best, 0)) < LARGEST_SCORE;
}

// From L x L to S x S, in 4 x 4 tiles. The padding repeats the last row.
function transpose(out: usize, matrix: usize, L: i32): void {
  const S = padded(L);
  for (let a = 0; a < L; a += 4) {
    const row0 = at4(matrix, a * L);
    const row1 = at4(matrix, min(a + 1, L - 1) * L);
    const row2 = at4(matrix, min(a + 2, L - 1) * L);
    const row3 = at4(matrix, min(a + 3, L - 1) * L);
    for (let b = 0; b < L; b += 4) {
      const v0 = v128.load(at4(row0, b));
      const v1 = v128.load(at4(row1, b));
      const v2 = v128.load(at4(row2, b));
      const v3 = v128.load(at4(row3, b));
      const low01 = f32x4.shuffle(v0, v1, 0, 4, 1, 5);
      const low23 = f32x4.shuffle(v2, v3, 0, 4, 1, 5);
      const high01 = f32x4.shuffle(v0, v1, 2, 6, 3, 7);
      const high23 = f32x4.shuffle(v2, v3, 2, 6, 3, 7);
      const tile = at4(out, b * S + a);
      v128.store(tile, f64x2.shuffle(low01, low23, 0, 2));
      v128.store(at4(tile, S), f64x2.shuffle(low01, low23, 1, 3));
      v128.store(at4(tile, 2 * S), f64x2.shuffle(high01, high23, 0, 2));
      v128.store(at4(tile, 3 * S), f64x2.shuffle(high01, high23, 1, 3));
    }
  }
}

// alpha_i = (alpha_{i-1} M_i) x node_i x scale_i. Returns log Z, less the maxima that were taken out.
function forward(m: Marginals, edgeGroup: usize, n: i32, L: i32): f64 {
  const S = padded(L);
  const rowBytes = (<usize>S) << 2;
  const floor = f32x4.splat(FLOOR);
  let logZ: f64 = 0;
  let product: f64 = 1;
  for (let i = 0; i < n; i++) {
    const alpha = at4(m.alpha, i * S);
    const node = at4(m.node, i * S);
    if (!hasEdge(edgeGroup, i))
      for (let k: usize = 0; k < rowBytes; k += 16) v128.store(alpha + k, f32x4.splat(1));
    else
      combineRows(
        alpha,
        L,
        at4(m.potentials, int(edgeGroup, i) * matrixStride(L)),
        L,
        alpha - rowBytes,
        1,
        L,
      );
    let sum = f32x4.splat(0);
    for (let k: usize = 0; k < rowBytes; k += 16) {
      const value = f32x4.mul(v128.load(alpha + k), v128.load(node + k));
      v128.store(alpha + k, value);
      sum = f32x4.add(sum, value);
    }
    sum = sumLanes(sum);
    const scale = f32x4.div(f32x4.splat(1), sum);
    for (let k: usize = 0; k < rowBytes; k += 16) {
      v128.store(alpha + k, f32x4.pmax(f32x4.mul(v128.load(alpha + k), scale), floor));
    }
    v128.store32_lane(at4(m.scales, i), scale, 0);
    product *= f32x4.extract_lane(sum, 0);
    if (product < 1e-200 || product > 1e200) {
      logZ += Math.log(product);
      product = 1;
    }
  }
  return logZ + Math.log(product);
}

// A counting sort's first half. The backward pass counts each end down to its group's start.
function findGroupEnds(ends: usize, edgeGroup: usize, n: i32, groups: i32): void {
  for (let g = 0; g <= groups; g++) setInt(ends, g, 0);
  for (let i = 1; i < n; i++)
    if (hasEdge(edgeGroup, i)) setInt(ends, int(edgeGroup, i), int(ends, int(edgeGroup, i)) + 1);
  for (let g = 1; g <= groups; g++) setInt(ends, g, int(ends, g) + int(ends, g - 1));
}

// beta_{i-1} = M_i (node_i x beta_i x scale_i). Turns the node potentials into marginals, alpha x beta.
function backward(m: Marginals, edgeGroup: usize, n: i32, L: i32): bool {
  const S = padded(L);
  const rowBytes = (<usize>S) << 2;
  const beta = m.beta;
  const floor = f32x4.splat(FLOOR);
  for (let i = n - 1; i >= 0; i--) {
    if (i == n - 1 || !hasEdge(edgeGroup, i + 1))
      for (let k: usize = 0; k < rowBytes; k += 16) v128.store(beta + k, f32x4.splat(1));
    const alpha = at4(m.alpha, i * S);
    const node = at4(m.node, i * S);
    const group = int(edgeGroup, i);
    // A token without an edge takes the last slot, which no group uses.
    const slot = hasEdge(edgeGroup, i) ? int(m.groupOffsets, group) - 1 : n - 1;
    const right = at4(m.right, slot * S);
    const scale = v128.load32_splat(at4(m.scales, i));
    let largest = floor;
    for (let k: usize = 0; k < rowBytes; k += 16) {
      const value = f32x4.pmax(v128.load(beta + k), floor);
      const scaled = f32x4.mul(value, scale);
      largest = f32x4.pmax(largest, scaled);
      v128.store(right + k, f32x4.pmax(f32x4.mul(scaled, v128.load(node + k)), floor));
      v128.store(node + k, f32x4.mul(value, v128.load(alpha + k)));
    }
    fillTail(node, L, 0);
    if (v128.any_true(f32x4.gt(largest, f32x4.splat(LARGEST_BETA)))) return false;
    if (!hasEdge(edgeGroup, i)) continue;
    setInt(m.groupOffsets, group, slot);
    const left = at4(m.left, slot * S);
    for (let k: usize = 0; k < rowBytes; k += 16) v128.store(left + k, v128.load(alpha - rowBytes + k));
    combineRows(beta, L, at4(m.transposed, group * S * S), S, right, 1, L);
  }
  return true;
}

// expected(a, b) = M(a, b) x the sum over the group's edges of left(a) right(b): one small matrix product.
function expectedTransitions(m: Marginals, group: i32, L: i32): void {
  const S = padded(L);
  const start = int(m.groupOffsets, group);
  const count = int(m.groupOffsets, group + 1) - start;
  const expected = at4(m.edges, group * matrixStride(L));
  const matrix = at4(m.potentials, group * matrixStride(L));
  for (let a = 0; a < L; a++) {
    combineRows(at4(expected, a * L), L, at4(m.right, start * S), S, at4(m.left, start * S + a), S, count);
  }
  for (let k: usize = 0; k < (<usize>matrixStride(L)) << 2; k += 16) {
    v128.store(expected + k, f32x4.mul(v128.load(expected + k), v128.load(matrix + k)));
  }
  fillTail(expected, L * L, 0);
}
