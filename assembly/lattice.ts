// Exact inference in the log domain, in f64. It knows only scores, which may be huge or -Infinity.
// Rows hold L values and are worked on in pairs, so an odd L reads one value too many, and ignores it.
import { at8, int, Lattice, setInt } from './memory';
import { expDoubles } from './simd';

/** Fills alpha, beta, suffix and marginals. Returns log Z, which is -Infinity when no path is allowed. */
export function forwardBackward(lattice: Lattice): f64 {
  const L = lattice.labelCount;
  const last = lattice.length - 1;
  sweepForward(lattice, lattice.alpha, lattice.alphaShift, true);

  // beta_{i-1}(a) = log sum_b exp(edge_i(a, b) + node_i(b) + beta_i(b))
  memory.fill(at8(lattice.beta, last * L), 0, L << 3);
  let shift: f64 = 0;
  for (let i = last; i >= 0; i--) {
    const beta = at8(lattice.beta, i * L);
    const suffix = at8(lattice.suffix, i * L);
    store<f64>(at8(lattice.betaShift, i), shift);
    shift += addRows(suffix, beta, at8(lattice.node, i * L), L);
    if (i > 0) {
      sumOverEdges(lattice.row, suffix, edgesInto(lattice, i), L, true);
      memory.copy(at8(beta, -L), lattice.row, L << 3);
    }
    const marginals = at8(lattice.marginals, i * L);
    addRows(marginals, beta, at8(lattice.alpha, i * L), L);
    normalise(marginals, L);
  }

  memory.copy(lattice.row, at8(lattice.alpha, last * L), L << 3);
  return load<f64>(at8(lattice.alphaShift, last)) + Math.log(normalise(lattice.row, L));
}

/** Fills delta and path. Returns the path's score. Ties go to the first label. */
export function viterbi(lattice: Lattice): f64 {
  const L = lattice.labelCount;
  const last = lattice.length - 1;
  sweepForward(lattice, lattice.delta, lattice.deltaShift, false);
  let label = firstBest(at8(lattice.delta, last * L), 0, L);
  for (let i = last; i >= 0; i--) {
    setInt(lattice.path, i, label);
    if (i > 0) label = bestPredecessor(lattice, i, label);
  }
  return load<f64>(at8(lattice.deltaShift, last));
}

/** The back-pointer, once `viterbi` has run. Found on demand, so that the sweep needs only maxima. */
export function bestPredecessor(lattice: Lattice, position: i32, label: i32): i32 {
  const L = lattice.labelCount;
  return firstBest(at8(lattice.delta, (position - 1) * L), at8(edgesInto(lattice, position), label), L);
}

/** out[a][b] = P(a, b), from alpha before the edge, the edge's scores and the suffix after it. */
export function edgeMarginals(out: usize, alpha: usize, edges: usize, suffix: usize, L: i32): void {
  let best = -Infinity;
  for (let a = 0; a < L; a++) {
    for (let b = 0; b < L; b++) {
      const score = load<f64>(at8(alpha, a)) + load<f64>(at8(edges, a * L + b)) + load<f64>(at8(suffix, b));
      store<f64>(at8(out, a * L + b), score);
      best = max(best, score);
    }
  }
  subtract(out, L * L, best);
  normalise(out, L * L);
}

export function edgesInto(lattice: Lattice, position: i32): usize {
  return at8(lattice.edges, int(lattice.edgeGroup, position) * lattice.labelCount * lattice.labelCount);
}

// alpha_i(b) = log sum_a exp(alpha_{i-1}(a) + edge_i(a, b)) + node_i(b); delta has max for log sum exp.
function sweepForward(lattice: Lattice, rows: usize, shifts: usize, summing: bool): void {
  const L = lattice.labelCount;
  const incoming = lattice.row;
  memory.fill(incoming, 0, L << 3);
  let shift: f64 = 0;
  for (let i = 0; i < lattice.length; i++) {
    const row = at8(rows, i * L);
    if (i > 0 && summing) sumOverEdges(incoming, at8(row, -L), edgesInto(lattice, i), L, false);
    else if (i > 0) maxOverEdges(incoming, at8(row, -L), edgesInto(lattice, i), L);
    shift += addRows(row, incoming, at8(lattice.node, i * L), L);
    store<f64>(at8(shifts, i), shift);
  }
}

// out(b) = max_a [from(a) + edges(a, b)], eight labels at a time.
export function maxOverEdges(out: usize, from: usize, edges: usize, L: i32): void {
  for (let b = 0; b < L; b += 8) {
    let best0 = f64x2.splat(-Infinity);
    let best1 = best0;
    let best2 = best0;
    let best3 = best0;
    for (let a = 0, edge = at8(edges, b); a < L; a++, edge = at8(edge, L)) {
      const score = v128.load64_splat(at8(from, a));
      best0 = f64x2.pmax(best0, f64x2.add(score, v128.load(edge)));
      best1 = f64x2.pmax(best1, f64x2.add(score, v128.load(edge, 16)));
      best2 = f64x2.pmax(best2, f64x2.add(score, v128.load(edge, 32)));
      best3 = f64x2.pmax(best3, f64x2.add(score, v128.load(edge, 48)));
    }
    v128.store(at8(out, b), best0);
    v128.store(at8(out, b), best1, 16);
    v128.store(at8(out, b), best2, 32);
    v128.store(at8(out, b), best3, 48);
  }
}

// out(j) = log sum_k exp(from(k) + edge), where the edge runs from k to j, or from j to k when backward.
export function sumOverEdges(out: usize, from: usize, edges: usize, L: i32, backward: bool): void {
  const outStride = backward ? L : 1;
  const fromStride = backward ? 1 : L;
  for (let j = 0; j < L; j += 2) {
    const first = at8(edges, j * outStride);
    const second = at8(edges, min(j + 1, L - 1) * outStride);
    // The lowest finite start keeps -Infinity - -Infinity from arising.
    let best = f64x2.splat(-f64.MAX_VALUE);
    for (let k = 0; k < L; k++) {
      best = f64x2.pmax(best, inline.always(arriving(from, k, first, second, fromStride)));
    }
    let sum = f64x2.splat(0);
    for (let k = 0; k < L; k++) {
      sum = f64x2.add(
        sum,
        inline.always(expDoubles(f64x2.sub(arriving(from, k, first, second, fromStride), best))),
      );
    }
    store<f64>(at8(out, j), f64x2.extract_lane(best, 0) + Math.log(f64x2.extract_lane(sum, 0)));
    store<f64>(at8(out, j + 1), f64x2.extract_lane(best, 1) + Math.log(f64x2.extract_lane(sum, 1)));
  }
}

function arriving(from: usize, k: i32, first: usize, second: usize, stride: i32): v128 {
  const edges = v128.load64_lane(at8(second, k * stride), v128.load64_zero(at8(first, k * stride)), 1);
  return f64x2.add(v128.load64_splat(at8(from, k)), edges);
}

// out = left + right - shift, with a largest value of 0. Each side loses its own maximum before they meet.
function addRows(out: usize, left: usize, right: usize, L: i32): f64 {
  const leftBest = largest(left, L);
  const rightBest = largest(right, L);
  for (let b = 0; b < L; b++) {
    const sum = load<f64>(at8(left, b)) - leftBest + (load<f64>(at8(right, b)) - rightBest);
    store<f64>(at8(out, b), sum);
  }
  const best = largest(out, L);
  subtract(out, L, best);
  return best == -f64.MAX_VALUE ? -Infinity : leftBest + rightBest + best;
}

// Never -Infinity, so that it is safe to subtract.
function largest(values: usize, count: i32): f64 {
  let best = f64x2.pmax(f64x2.splat(-f64.MAX_VALUE), v128.load64_splat(at8(values, count - 1)));
  for (let k = 0; k + 1 < count; k += 2) best = f64x2.pmax(best, v128.load(at8(values, k)));
  return f64x2.extract_lane(f64x2.pmax(best, f64x2.shuffle(best, best, 1, 0)), 0);
}

function subtract(values: usize, count: i32, amount: f64): void {
  if (amount == -Infinity) return;
  for (let k = 0; k < count; k++) store<f64>(at8(values, k), load<f64>(at8(values, k)) - amount);
}

// Turns logs <= 0 into shares of their total, and returns that total. No mass at all gives zeros.
function normalise(values: usize, count: i32): f64 {
  let total: f64 = 0;
  for (let k = 0; k < count; k += 2) {
    const pair = expDoubles(v128.load(at8(values, k)));
    v128.store64_lane(at8(values, k), pair, 0);
    total += f64x2.extract_lane(pair, 0);
    if (k + 1 == count) break;
    v128.store64_lane(at8(values, k + 1), pair, 1);
    total += f64x2.extract_lane(pair, 1);
  }
  if (total > 0)
    for (let k = 0; k < count; k++) store<f64>(at8(values, k), load<f64>(at8(values, k)) / total);
  return total;
}

// argmax_a [row(a) + column(a)], the column being one of an L x L matrix, or absent.
function firstBest(row: usize, column: usize, L: i32): i32 {
  let best = -Infinity;
  let label = 0;
  for (let a = 0; a < L; a++) {
    const score = load<f64>(at8(row, a)) + (column ? load<f64>(at8(column, a * L)) : 0);
    label = select(a, label, score > best);
    best = select(score, best, score > best);
  }
  return label;
}
