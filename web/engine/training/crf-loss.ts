import type { FeatureTable } from '../features/table';
import { type Capacity, placeFeatureTable, placeLattice, placeMarginals } from '../kernels/records';
import type { MemoryPlan, Workspace } from '../kernels/workspace';
import { passWorkOf, shareOf } from '../threads/shares';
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
  const sequenceCount = features.sequenceStarts.length - 1;
  const passWork = passWorkOf(features, labelCount);
  return {
    features,
    gold,
    labelCount,
    weightCount,
    tokenCount: gold.length,
    sequenceCount,
    /** Roughly the multiply-adds in one pass over the data. */
    passWork,
    sequencesPerSlice: plan.threads * Math.ceil((sequenceCount * SLICE) / passWork),
    table: placeFeatureTable(plan, features, labelCount, gold),
    /** Each thread's own buffers. */
    marginals: plan.forEachThread(() => placeMarginals(plan, capacity, placeLattice(plan, capacity))),
    /** Where each thread but the first sums its part of a vector. All zeros between uses. */
    partialSums: plan.forEachThread((thread) => (thread > 0 ? plan.reserve(weightCount, 4) : 0)),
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
  ) {
    for (const sum of layout.partialSums.slice(1)) workspace.kernels.clear(sum, layout.weightCount);
  }

  get sequenceCount(): number {
    return this.layout.sequenceCount;
  }

  /** One thread's run of the sequences. */
  shareOf(thread: number, first?: number, end?: number): [first: number, end: number] {
    return shareOf(this.layout.features.sequenceStarts, thread, this.workspace.team.threads, first, end);
  }

  addCounts(sequence: number, target: number, factor: number, observed: number): number {
    const { marginals, table } = this.layout;
    return this.workspace.kernels.addCounts(
      marginals[0].address,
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
    const { marginals, table, partialSums, sequenceCount, sequencesPerSlice, tokenCount } = this.layout;
    const { team } = this.workspace;
    const { weights, gradient } = this.vectors;
    const exact = this.exact && !duals;
    let loss = 0;
    for (let first = 0; first < sequenceCount; first += sequencesPerSlice) {
      const end = Math.min(first + sequencesPerSlice, sequenceCount);
      // prettier-ignore
      loss += team.run('addGradient', (thread) => [
        marginals[thread].address, table.address, ...this.shareOf(thread, first, end),
        weights, partialSums[thread] || gradient, exact,
        duals?.nodes.records[thread] ?? 0, duals?.edges.records[thread] ?? 0, duals?.checkedDivergences ?? 0,
      ]);
      yield end / sequenceCount;
    }
    this.collectInto(gradient);
    this.passes++;
    this.exact ||= loss < SMALL_LOSS * tokenCount;
    return loss;
  }

  /** Adds the other threads' partial sums to the first thread's. */
  collectInto(vector: number): void {
    const { partialSums, weightCount } = this.layout;
    for (const sum of partialSums.slice(1)) this.workspace.kernels.absorb(vector, sum, weightCount);
  }
}
