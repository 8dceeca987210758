import { longestRun, range } from '../arrays';
import { matrixStride, padded, placeRecord } from '../kernels/records';
import type { MemoryPlan } from '../kernels/workspace';
import { PROGRESS } from '../threads/mailbox';
import type { CrfLayout } from './crf-loss';

export type DualLayout = ReturnType<typeof placeDuals>;

// At worst every firing is one of a pair, and each pair has a count.
const repeatRoom = (firings: number) => Math.ceil(1.5 * firings);

export function dualBytes({ features, labelCount }: CrfLayout): number {
  const [tokens, groups] = [features.nodeStarts.length, features.edgeStarts.length];
  const firings = features.nodeFeatures.length + features.edgeFeatures.length;
  return 4 * (tokens * padded(labelCount) + groups * matrixStride(labelCount) + repeatRoom(firings));
}

// Every thread must add every step to its own weights, so threads gain only where the lattice outweighs that.
// More than two would need so many more passes, for their stale weights, that nothing is gained.
function suitsSharedSteps({ features, labelCount, tokenCount }: CrfLayout): boolean {
  const added = features.nodeFeatures.length + labelCount * features.edgeFeatures.length;
  return features.edgeFeatures.length > 0 && labelCount >= Math.max(24, (3 * added) / tokenCount);
}

/** Lays out assembly/memory.ts's DualRows, for the nodes and for the edges. */
export function placeDuals(plan: MemoryPlan, layout: CrfLayout) {
  const { features, table, marginals, labelCount, weightCount, sequenceCount } = layout;
  const place = (
    side: 'node' | 'edge',
    starts: 'sequenceStarts' | 'groupStarts',
    width: number,
    stride: number,
  ) => {
    const rows = features[`${side}Starts`].length - 1;
    const common = {
      width,
      stride,
      rowStarts: table[starts],
      featureStarts: table[`${side}Starts`],
      features: table[`${side}Features`],
      soleCounts: plan.reserve(rows, 4),
      repeatStarts: plan.reserve(sequenceCount, 4),
      repeats: plan.reserve(repeatRoom(features[`${side}Features`].length) + sequenceCount, 4),
      kept: plan.reserve(rows * stride, 4),
    };
    const records = plan.forEachThread(
      (thread) =>
        placeRecord(plan, {
          ...common,
          current: marginals[thread][side === 'node' ? 'node' : 'edges'],
          change: plan.reserve(longestRun(features[starts]) * stride, 4),
          sum: plan.reserve(stride, 4),
          tallies: plan.reserve(Math.ceil((2 * weightCount) / width), 4),
        }).address,
    );
    return { records, kept: common.kept, keptCount: rows * stride };
  };
  const threads = suitsSharedSteps(layout) ? Math.min(plan.threads, PROGRESS.threads) : 1;
  const rowFloats =
    longestRun(features.sequenceStarts) * padded(labelCount) +
    longestRun(features.groupStarts) * matrixStride(labelCount);
  const slotBytes = threads > 1 ? 64 * (1 + Math.ceil(rowFloats / 16)) : 0;
  const slots = plan.reserve((threads * 2 * slotBytes) / 4, 4);
  return {
    /** One for each thread that takes steps. */
    exchanges: range(threads).map(
      (thread) =>
        placeRecord(plan, { thread, threads, progress: PROGRESS.address, slots, slotBytes }).address,
    ),
    nodes: place('node', 'sequenceStarts', labelCount, padded(labelCount)),
    edges: place('edge', 'groupStarts', labelCount ** 2, matrixStride(labelCount)),
    /** As each sequence's last step found it. */
    divergences: plan.reserve(sequenceCount, 4),
    /** As the last evaluation found it. */
    checkedDivergences: plan.reserve(sequenceCount, 4),
    visits: plan.reserve(sequenceCount, 4),
  };
}
