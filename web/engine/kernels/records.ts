// Lays out the records that the kernels read. Field order matches assembly/memory.ts.
import { longestRun } from '../arrays';
import type { FeatureTable } from '../features/table';
import type { MemoryPlan } from './workspace';

/** The largest sequence that the buffers must hold. */
export interface Capacity {
  labelCount: number;
  length: number;
  groups: number;
}

export function capacityFor(labelCount: number, tables: FeatureTable[]): Capacity {
  return {
    labelCount,
    length: Math.max(...tables.map((table) => longestRun(table.sequenceStarts))),
    groups: Math.max(...tables.map((table) => longestRun(table.groupStarts))),
  };
}

export const padded = (count: number): number => Math.ceil(count / 4) * 4;
export const matrixStride = (labelCount: number): number => padded(labelCount ** 2) + 4;

export function placeRecord<Fields extends Record<string, number>>(plan: MemoryPlan, fields: Fields) {
  return { ...fields, address: plan.place(Uint32Array.from(Object.values(fields))) };
}

export function placeFeatureTable(
  plan: MemoryPlan,
  table: FeatureTable,
  labelCount: number,
  gold: Int32Array,
) {
  return placeRecord(plan, {
    labelCount,
    sequenceStarts: plan.place(table.sequenceStarts),
    gold: plan.place(gold),
    nodeStarts: plan.place(table.nodeStarts),
    nodeFeatures: plan.place(table.nodeFeatures),
    edgeGroup: plan.place(table.edgeGroup),
    groupStarts: plan.place(table.groupStarts),
    edgeStarts: plan.place(table.edgeStarts),
    edgeFeatures: plan.place(table.edgeFeatures),
  });
}

export type LatticeRecord = ReturnType<typeof placeLattice>;

export function placeLattice(plan: MemoryPlan, { labelCount, length, groups }: Capacity) {
  const grid = () => plan.reserve(length * labelCount, 8);
  return placeRecord(plan, {
    length,
    labelCount,
    edgeGroup: plan.reserve(length, 4),
    node: grid(),
    edges: plan.reserve((1 + groups) * labelCount ** 2, 8) + 8 * labelCount ** 2,
    alpha: grid(),
    alphaShift: plan.reserve(length, 8),
    beta: grid(),
    betaShift: plan.reserve(length, 8),
    suffix: grid(),
    marginals: grid(),
    delta: grid(),
    deltaShift: plan.reserve(length, 8),
    path: plan.reserve(length, 4),
    row: plan.reserve(labelCount, 8),
    pairs: plan.reserve(labelCount ** 2, 8),
  });
}

export function placeMarginals(
  plan: MemoryPlan,
  { labelCount, length, groups }: Capacity,
  exact: LatticeRecord,
) {
  const stride = padded(labelCount);
  const grid = () => plan.reserve(length * stride, 4);
  const matrices = () => plan.reserve(groups * matrixStride(labelCount), 4);
  return placeRecord(plan, {
    node: grid(),
    edges: matrices(),
    potentials: matrices(),
    transposed: plan.reserve(groups * stride ** 2, 4),
    alpha: grid(),
    scales: plan.reserve(length, 4),
    beta: plan.reserve(stride, 4),
    left: grid(),
    right: grid(),
    groupOffsets: plan.reserve(groups + 1, 4),
    exact: exact.address,
  });
}
