// The trigram MEMM, decoded over pairs of labels. A pair (a, b) can only follow a pair that ends in a, so a
// step is L small lattice steps, one for each middle label, and costs L^3.
import { argmax, indices, range } from '../arrays';
import { MemoryPlan, type Workspace } from '../kernels/workspace';
import { logSumExp } from '../lattice/brute-force';
import { edgeScore, rowAt, type Scores } from '../lattice/scores';

// Pairs less likely than this are not followed when summing.
const NEGLIGIBLE = Math.log(1e-12);
const MOST_STATES = 128;

/** A lattice whose states are some of the pairs: `labelOf[state]` ends the pair and `previousOf[state]` starts it. */
export interface PairLattice {
  scores: Scores;
  labelOf: Int32Array;
  /** -1 at the first position. */
  previousOf: Int32Array;
}

export class TrigramDecoder {
  private readonly workspace: Workspace;
  private readonly address: Record<'trigrams' | 'own' | 'from' | 'normalisers' | 'out', number>;
  private readonly trigrams: Float64Array;

  /** The weights are at `(middle * L + first) * L + last`. */
  constructor(
    trigrams: Float32Array,
    private readonly L: number,
    scale: number,
  ) {
    const plan = new MemoryPlan();
    this.trigrams = Float64Array.from(trigrams, (weight) => scale * weight);
    const row = () => plan.reserve(L, 8);
    this.address = {
      trigrams: plan.place(this.trigrams),
      own: row(),
      from: row(),
      normalisers: row(),
      out: row(),
    };
    this.workspace = plan.allocate();
  }

  /** log P(label | the two before), for each label. `scores` are the CRF-like ones of the other features. */
  next(scores: Scores, position: number, first: number, middle: number): Float64Array {
    const { L, trigrams } = this;
    const logs = rowAt(scores.node, scores, position).map(
      (own, b) =>
        own +
        edgeScore(scores, position, middle, b) +
        (position > 1 ? trigrams[(middle * L + first) * L + b] : 0),
    );
    const total = logSumExp(logs);
    return logs.map((log) => log - total);
  }

  /**
   * For each position after the first, the best or the total log probability of reaching each pair, at
   * `previous * L + label`. Scores only fall along a path, so pairs below `floor` are not followed.
   */
  private sweep(scores: Scores, isSum: boolean, floor: number): Float64Array[] {
    const { L, workspace, address } = this;
    const { kernels } = workspace;
    const [own, from, normalisers, out] = [address.own, address.from, address.normalisers, address.out].map(
      (at) => workspace.doubles(at, L),
    );
    const start = this.next(scores, 0, 0, 0);
    const grids = [start];
    for (let i = 1; i < scores.length; i++) {
      const grid = new Float64Array(L * L).fill(-Infinity);
      for (let a = 0; a < L; a++) {
        if (i === 1) {
          grid.set(
            this.next(scores, 1, 0, a).map((log) => start[a] + log),
            a * L,
          );
          continue;
        }
        for (let first = 0; first < L; first++) from[first] = grids[i - 1][first * L + a];
        if (from[argmax(from)] < floor) continue;
        for (let b = 0; b < L; b++) own[b] = scores.node[i * L + b] + edgeScore(scores, i, a, b);
        const block = address.trigrams + 8 * a * L * L;
        kernels.sumOverEdges(address.normalisers, address.own, block, L, true);
        for (let first = 0; first < L; first++) from[first] -= normalisers[first];
        if (isSum) kernels.sumOverEdges(address.out, address.from, block, L, false);
        else kernels.maxOverEdges(address.out, address.from, block, L);
        for (let b = 0; b < L; b++) grid[a * L + b] = out[b] + own[b];
      }
      grids.push(grid);
    }
    return grids;
  }

  /** The exact best path. The greedy path's score is a floor under it. */
  decode(scores: Scores): Int32Array {
    const { L } = this;
    const path = new Int32Array(scores.length);
    let greedy = 0;
    for (let i = 0; i < path.length; i++) {
      const logs = this.next(scores, i, path[i - 2], path[i - 1]);
      greedy += logs[(path[i] = argmax(logs))];
    }
    if (path.length === 1) return path;

    const floor = greedy - 1e-6;
    const grids = this.sweep(scores, false, floor);
    const last = argmax(grids[path.length - 1]);
    path.set([Math.floor(last / L), last % L], path.length - 2);
    for (let i = path.length - 1; i > 1; i--) {
      const reach = (first: number) => grids[i - 1][first * L + path[i - 1]];
      path[i - 2] = argmax(
        range(L).map((first) =>
          reach(first) < floor ? -Infinity : reach(first) + this.next(scores, i, first, path[i - 1])[path[i]],
        ),
      );
    }
    return path;
  }

  /** Nothing after a position changes its probabilities, so a forward pass gives the marginals. */
  marginals(scores: Scores): Float64Array {
    const marginals = new Float64Array(scores.node.length);
    this.sweep(scores, true, NEGLIGIBLE).forEach((grid, i) =>
      grid.forEach((log, pair) => (marginals[i * this.L + (pair % this.L)] += Math.exp(log))),
    );
    return marginals;
  }

  /** All pairs if they are few; otherwise those on the given paths, then the likeliest. */
  pairLattice(scores: Scores, paths: Int32Array[]): PairLattice {
    const { L } = this;
    const { length } = scores;
    // Pair p is (floor(p / L) - 1, p mod L), so the first L stand for the first position.
    const likeliest = new Float64Array((L + 1) * L).fill(-Infinity);
    this.sweep(scores, true, NEGLIGIBLE).forEach((grid, i) =>
      grid.forEach((log, pair) => (likeliest[pair + (i && L)] = Math.max(log, likeliest[pair + (i && L)]))),
    );
    const needed = paths.flatMap((path) =>
      Array.from(path, (label, i) => (i && path[i - 1] + 1) * L + label),
    );
    const ranked = indices(likeliest.length).toSorted((a, b) => likeliest[b] - likeliest[a] || a - b);
    const pairs = Int32Array.from(new Set([...needed, ...ranked]))
      .slice(0, Math.max(MOST_STATES, new Set(needed).size))
      .toSorted();
    const [labelOf, previousOf, K] = [
      pairs.map((pair) => pair % L),
      pairs.map((pair) => Math.floor(pair / L) - 1),
      pairs.length,
    ];

    const start = this.next(scores, 0, 0, 0);
    const node = Float64Array.from({ length: length * K }, (_, cell) =>
      cell < K !== previousOf[cell % K] < 0 ? -Infinity : cell < K ? start[labelOf[cell]] : 0,
    );
    const edges = new Float64Array((length - 1) * K * K).fill(-Infinity);
    for (let i = 1; i < length; i++) {
      for (let from = 0; from < K; from++) {
        if ((i === 1) !== previousOf[from] < 0) continue;
        const logs = this.next(scores, i, previousOf[from], labelOf[from]);
        for (let to = 0; to < K; to++)
          if (previousOf[to] === labelOf[from]) edges[((i - 1) * K + from) * K + to] = logs[labelOf[to]];
      }
    }
    return {
      scores: {
        length,
        labelCount: K,
        node,
        edges,
        edgeGroup: indices(length).map((i) => Math.max(0, i - 1)),
      },
      labelOf,
      previousOf,
    };
  }
}
