import type { FeatureTable } from '../features/table';
import { type Capacity, padded, placeFeatureTable, placeLattice, placeMarginals } from '../kernels/records';
import type { MemoryPlan, Workspace } from '../kernels/workspace';
import type { DualLayout } from './dual-rows';
import type { Vectors } from './objective';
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
export class CrfLoss {
  /** How many times the data has been gone through, for any purpose but accuracy. */
  passes = 0;
  private exact = false;

  constructor(
    private readonly workspace: Workspace,
    readonly layout: CrfLayout,
    private readonly vectors: Vectors,
  ) {}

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
