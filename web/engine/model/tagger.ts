import { type Corpus, tokenCount } from '../data/corpus';
import { InputError, type InputSource } from '../errors';
import type { FeatureTable } from '../features/table';
import { capacityFor, type LatticeRecord, placeFeatureTable, placeLattice } from '../kernels/records';
import { MemoryPlan, type Workspace } from '../kernels/workspace';
import { t } from '../language';
import type { Scores } from '../lattice/scores';
import { LIMITS } from '../limits';
import type { Crew } from '../threads/crew';
import { passWorkOf, shareOf, threadsFor } from '../threads/shares';
import { counted, inBytes } from '../wording';

/** Data to be tagged needs the columns that the templates read. More, such as a gold label, do no harm. */
export function checkTaggable(
  { columnCount }: { columnCount: number },
  corpus: Corpus,
  source: InputSource,
): void {
  if (tokenCount(corpus) === 0 || corpus.columnCount >= columnCount) return;
  const cause = t`this row has ${counted(corpus.columnCount, 'column')}, but the model reads ${columnCount}`;
  throw new InputError(source, cause, corpus.lines[0]);
}

/** Scores and decodes the sequences of one feature table. */
export class Tagger {
  /** The tagger's own copy, which may be changed between calls. */
  readonly weights: Float32Array;
  private readonly workspace: Workspace;
  /** One for each thread. */
  private readonly lattices: LatticeRecord[];
  private readonly table: number;
  private readonly predicted: number;

  constructor(
    private readonly features: FeatureTable,
    private readonly labelCount: number,
    weights: Float32Array,
    private readonly scale = 1,
    crew?: Crew,
  ) {
    const capacity = capacityFor(labelCount, [features]);
    const mayShare = (capacity.length + capacity.groups * labelCount) * labelCount <= LIMITS.latticeCells;
    // Each thread has room for the longest sequence.
    const plan = new MemoryPlan(mayShare ? threadsFor(passWorkOf(features, labelCount), crew) : 1, crew);
    this.table = placeFeatureTable(plan, features, labelCount, new Int32Array()).address;
    this.lattices = plan.forEachThread(() => placeLattice(plan, capacity));
    this.predicted = plan.reserve(features.edgeGroup.length, 4);
    const address = plan.place(weights);
    if (plan.bytes > LIMITS.memoryBytes) {
      throw new InputError(
        'test',
        t`tagging needs ${inBytes(plan.bytes)} of memory and the limit is ${inBytes(LIMITS.memoryBytes)}; part the longest sequence with blank lines`,
      );
    }
    this.workspace = plan.allocate();
    this.weights = this.workspace.floats(address, weights.length);
  }

  /** Every token's Viterbi label. */
  decode(): Int32Array {
    const { workspace, lattices, table, features, weights, scale, predicted } = this;
    // prettier-ignore
    workspace.team.run('decodeAll', (thread) => [
      lattices[thread].address, table, ...shareOf(features.sequenceStarts, thread, workspace.team.threads), 1,
      weights.byteOffset, scale, predicted,
    ]);
    return workspace.ints(predicted, features.edgeGroup.length).slice();
  }

  scores(sequence: number): Scores {
    const { workspace, labelCount } = this;
    const [lattice] = this.lattices;
    const { sequenceStarts, groupStarts, edgeGroup } = this.features;
    workspace.kernels.scoreSequence(
      lattice.address,
      this.table,
      sequence,
      this.weights.byteOffset,
      this.scale,
    );
    const length = sequenceStarts[sequence + 1] - sequenceStarts[sequence];
    const groups = groupStarts[sequence + 1] - groupStarts[sequence];
    return {
      length,
      labelCount,
      node: workspace.doubles(lattice.node, length * labelCount).slice(),
      edges: workspace.doubles(lattice.edges, groups * labelCount ** 2).slice(),
      edgeGroup: edgeGroup.slice(sequenceStarts[sequence], sequenceStarts[sequence + 1]),
    };
  }
}
