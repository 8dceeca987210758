import { IntList, longestRun } from '../arrays';
import { matrixStride, padded, placeRecord } from '../kernels/records';
import type { MemoryPlan } from '../kernels/workspace';
import type { CrfLayout } from './crf-loss';

export type DualLayout = ReturnType<typeof placeDuals>;

export function dualBytes({ features, labelCount }: CrfLayout): number {
  const [tokens, groups] = [features.nodeStarts.length, features.edgeStarts.length];
  const firings = features.nodeFeatures.length + features.edgeFeatures.length;
  return 4 * (tokens * padded(labelCount) + groups * matrixStride(labelCount) + 1.5 * firings);
}

/** Lays out assembly/memory.ts's DualRows, for the nodes and for the edges. */
export function placeDuals(
  plan: MemoryPlan,
  { features, table, marginals, labelCount, weightCount }: CrfLayout,
) {
  const place = (
    side: 'node' | 'edge',
    starts: 'sequenceStarts' | 'groupStarts',
    width: number,
    stride: number,
    current: number,
  ) => {
    const featureStarts = features[`${side}Starts`];
    const repeats = findRepeats(
      features[starts],
      featureStarts,
      features[`${side}Features`],
      width,
      stride,
      weightCount,
    );
    return placeRecord(plan, {
      width,
      stride,
      rowStarts: table[starts],
      featureStarts: table[`${side}Starts`],
      features: table[`${side}Features`],
      soleCounts: plan.place(repeats.soleCounts),
      repeatStarts: plan.place(repeats.repeatStarts),
      memberStarts: plan.place(repeats.memberStarts),
      members: plan.place(repeats.members),
      current,
      kept: plan.reserve((featureStarts.length - 1) * stride, 4),
      change: plan.reserve(longestRun(features[starts]) * stride, 4),
      sum: plan.reserve(stride, 4),
    }).address;
  };
  const sequences = features.sequenceStarts.length - 1;
  return {
    nodes: place('node', 'sequenceStarts', labelCount, padded(labelCount), marginals.node),
    edges: place('edge', 'groupStarts', labelCount ** 2, matrixStride(labelCount), marginals.edges),
    /** As each sequence's last step found it. */
    divergences: plan.reserve(sequences, 4),
    /** As the last evaluation found it. */
    checkedDivergences: plan.reserve(sequences, 4),
    visits: plan.reserve(sequences, 4),
  };
}

/** For each sequence, the features that fire on it more than once, and the rows on which they do. */
function findRepeats(
  rowStarts: Int32Array,
  featureStarts: Int32Array,
  features: Int32Array,
  width: number,
  stride: number,
  weightCount: number,
) {
  // Within a sequence: first how often a string fires, then, negated, where its next member goes.
  const tallies = new Int32Array(Math.floor(weightCount / width) + 1);
  const strings = new Int32Array(longestRun(rowStarts.map((row) => featureStarts[row])));
  const soleCounts = new Int32Array(featureStarts.length - 1);
  const repeatStarts = new Int32Array(rowStarts.length);
  const memberStarts = new IntList();
  const members = new Int32Array(features.length);
  let memberCount = 0;
  for (let sequence = 0; sequence + 1 < rowStarts.length; sequence++) {
    const firstRow = rowStarts[sequence];
    const first = featureStarts[firstRow];
    const count = featureStarts[rowStarts[sequence + 1]] - first;
    for (let k = 0; k < count; k++) tallies[(strings[k] = (features[first + k] / width) | 0)]++;
    for (let row = firstRow, k = 0; row < rowStarts[sequence + 1]; row++) {
      for (const end = featureStarts[row + 1] - first; k < end; k++) {
        let tally = tallies[strings[k]];
        if (tally === 1) {
          soleCounts[row]++;
          continue;
        }
        if (tally > 1) {
          memberStarts.push(memberCount);
          memberCount += tally;
          tally = tally - memberCount;
        }
        members[-tally] = (row - firstRow) * stride;
        tallies[strings[k]] = tally - 1;
      }
    }
    for (let k = 0; k < count; k++) tallies[strings[k]] = 0;
    repeatStarts[sequence + 1] = memberStarts.length;
  }
  memberStarts.push(memberCount);
  return {
    soleCounts,
    repeatStarts,
    memberStarts: memberStarts.toArray(),
    members: members.subarray(0, memberCount),
  };
}
