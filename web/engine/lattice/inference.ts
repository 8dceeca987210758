// The kernels' forward-backward and Viterbi, on plain arrays.
import { placeLattice } from '../kernels/records';
import { MemoryPlan, type Workspace } from '../kernels/workspace';
import { edgesInto, rowAt, type Scores } from './scores';

/** Logs, `position * L + label`. Each row's largest value is 0; add its shift for the true value. */
export interface ShiftedGrid {
  relative: Float64Array;
  shifts: Float64Array;
}

export interface Posterior {
  /** -Infinity when every path is forbidden. */
  logZ: number;
  alpha: ShiftedGrid;
  /** Without the position's own score, unlike CRF++'s. */
  beta: ShiftedGrid;
  /** The node's score plus beta, up to a shift a position. */
  suffix: Float64Array;
  marginals: Float64Array;
}

export interface BestPath {
  path: Int32Array;
  score: number;
  delta: ShiftedGrid;
  /** The best previous label; -1 at position 0. */
  backPointers: Int32Array;
}

export function logAt({ relative, shifts }: ShiftedGrid, position: number, label: number): number {
  return relative[position * (relative.length / shifts.length) + label] + shifts[position];
}

let scratch: Workspace | undefined;

/** A workspace for one short computation. The next call reuses it. */
export const scratchFor = (plan: MemoryPlan): Workspace => (scratch = plan.allocate(scratch));

function load(scores: Scores) {
  const { length, labelCount, node, edges, edgeGroup } = scores;
  const plan = new MemoryPlan();
  const lattice = placeLattice(plan, { labelCount, length, groups: edges.length / labelCount ** 2 });
  const workspace = scratchFor(plan);
  workspace.doubles(lattice.node, node.length).set(node);
  workspace.doubles(lattice.edges, edges.length).set(edges);
  workspace.ints(lattice.edgeGroup, length).set(edgeGroup);
  const grid = (address: number) => workspace.doubles(address, node.length).slice();
  const shifted = (name: 'alpha' | 'beta' | 'delta'): ShiftedGrid => ({
    relative: grid(lattice[name]),
    shifts: workspace.doubles(lattice[`${name}Shift`], length).slice(),
  });
  return { workspace, lattice, grid, shifted };
}

export function forwardBackward(scores: Scores): Posterior {
  const { workspace, lattice, grid, shifted } = load(scores);
  const logZ = workspace.kernels.forwardBackward(lattice.address);
  return {
    logZ,
    alpha: shifted('alpha'),
    beta: shifted('beta'),
    suffix: grid(lattice.suffix),
    marginals: grid(lattice.marginals),
  };
}

export function viterbiPath(scores: Scores): Int32Array {
  const { workspace, lattice } = load(scores);
  workspace.kernels.viterbi(lattice.address);
  return workspace.ints(lattice.path, scores.length).slice();
}

export function viterbi(scores: Scores): BestPath {
  const { length, labelCount } = scores;
  const { workspace, lattice, shifted } = load(scores);
  const { kernels } = workspace;
  const score = kernels.viterbi(lattice.address);
  const backPointers = new Int32Array(length * labelCount).fill(-1);
  for (let i = 1; i < length; i++) {
    for (let b = 0; b < labelCount; b++)
      backPointers[i * labelCount + b] = kernels.bestPredecessor(lattice.address, i, b);
  }
  return { path: workspace.ints(lattice.path, length).slice(), score, delta: shifted('delta'), backPointers };
}

/** P(previous, label) for the edges into a position after the first, at `previous * L + label`. */
export function edgeMarginals(scores: Scores, { alpha, suffix }: Posterior, position: number): Float64Array {
  const { labelCount } = scores;
  const plan = new MemoryPlan();
  const out = plan.reserve(labelCount ** 2, 8);
  const before = plan.place(rowAt(alpha.relative, scores, position - 1));
  const edges = plan.place(edgesInto(scores, position));
  const after = plan.place(rowAt(suffix, scores, position));
  const workspace = scratchFor(plan);
  workspace.kernels.edgeMarginals(out, before, edges, after, labelCount);
  return workspace.doubles(out, labelCount ** 2).slice();
}
