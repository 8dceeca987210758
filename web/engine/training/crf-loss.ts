import type { FeatureTable } from '../features/table';
import { type Capacity, padded, placeFeatureTable, placeLattice, placeMarginals } from '../kernels/records';
import type { MemoryPlan, Workspace } from '../kernels/workspace';
import type { DualLayout } from './dual-rows';
import type { SequenceLoss, Vectors } from './objective';
import type { Work } from './optimiser';

export type CrfLayout = ReturnType<typeof placeCrf>;

// Multiply-adds in a slice of work: some tens of milliseconds.
const SLICE = 1e8;
// Under this loss a token, the rounding of f32 marginals would be a visible share of the objective.
const SMALL_LOSS = 1e-4;

export function placeCrf(
  plan: MemoryPlan,
  features: FeatureTable,
  gold: Int32Array,
  capacity: Capacity,
  weightCount: number,
) {
  const { labelCount } = capacity;
  const lattice = placeLattice(plan, capacity);
  const sequenceCount = features.sequenceStarts.length - 1;
  const edgeWork = 3 * gold.length + 2 * features.edgeFeatures.length + 10 * features.edgeStarts.length;
  const passWork = (padded(labelCount) + 8) * (2 * features.nodeFeatures.length + labelCount * edgeWork);
  return {
    features,
    gold,
    labelCount,
    weightCount,
    tokenCount: gold.length,
    sequenceCount,
    /** Roughly the multiply-adds in one pass over the data. */
    passWork,
    sequencesPerSlice: Math.ceil((sequenceCount * SLICE) / passWork),
    table: placeFeatureTable(plan, features, labelCount, gold),
    lattice,
    marginals: placeMarginals(plan, capacity, lattice),
  };
}

/** A CRF's negative log-likelihood on its training data. */
export class CrfLoss implements SequenceLoss {
  passes = 0;
  private exact = false;

  constructor(
    private readonly workspace: Workspace,
    readonly layout: CrfLayout,
    private readonly vectors: Vectors,
  ) {}

  get sequenceCount(): number {
    return this.layout.sequenceCount;
  }

  addCounts(sequence: number, target: number, factor: number, observed: number): number {
    const { marginals, table } = this.layout;
    return this.workspace.kernels.addCounts(
      marginals.address,
      table.address,
      sequence,
      this.vectors.weights,
      target,
      factor,
      observed,
    );
  }

  firings(sequence: number): number {
    let count = 0;
    this.forEachGoldWeight(sequence, () => count++);
    return count;
  }

  addObserved(counts: Float32Array): void {
    for (let sequence = 0; sequence < this.sequenceCount; sequence++)
      this.forEachGoldWeight(sequence, (weight) => counts[weight]++);
  }

  private forEachGoldWeight(sequence: number, visit: (weight: number) => void): void {
    const { features, gold, labelCount } = this.layout;
    const { sequenceStarts, nodeStarts, nodeFeatures, groupStarts, edgeGroup, edgeStarts, edgeFeatures } =
      features;
    for (let token = sequenceStarts[sequence]; token < sequenceStarts[sequence + 1]; token++) {
      for (let k = nodeStarts[token]; k < nodeStarts[token + 1]; k++) visit(nodeFeatures[k] + gold[token]);
      if (token === sequenceStarts[sequence]) continue;
      const group = groupStarts[sequence] + edgeGroup[token];
      for (let k = edgeStarts[group]; k < edgeStarts[group + 1]; k++)
        visit(edgeFeatures[k] + gold[token - 1] * labelCount + gold[token]);
    }
  }

  *addGradient(duals?: DualLayout): Work<number> {
    const { marginals, table, sequenceCount, sequencesPerSlice, tokenCount } = this.layout;
    const { weights, gradient } = this.vectors;
    const { nodes = 0, edges = 0, checkedDivergences = 0 } = duals ?? {};
    const exact = this.exact && !duals;
    let loss = 0;
    for (let first = 0; first < sequenceCount; first += sequencesPerSlice) {
      const end = Math.min(first + sequencesPerSlice, sequenceCount);
      // prettier-ignore
      loss += this.workspace.kernels.addGradient(
        marginals.address, table.address, first, end, weights, gradient, exact, nodes, edges, checkedDivergences,
      );
      yield end / sequenceCount;
    }
    this.passes++;
    this.exact ||= loss < SMALL_LOSS * tokenCount;
    return loss;
  }
}
