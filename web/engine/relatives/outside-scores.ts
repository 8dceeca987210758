// A CRF layer over any network's outputs, given as one numeric column a label. Only the transitions are learned.
import { argmax, range } from '../arrays';
import { goldLabels, tokenCount } from '../data/corpus';
import { InputError } from '../errors';
import { capacityFor } from '../kernels/records';
import { MemoryPlan } from '../kernels/workspace';
import { t } from '../language';
import { planOptimiser } from '../training/choose';
import { CrfLoss, placeCrf } from '../training/crf-loss';
import { Minimiser } from '../training/minimiser';
import { Objective } from '../training/objective';
import type { Work } from '../training/optimiser';
import { allocateWithin, checkedLabels, type Job } from '../training/prepare';
import { type Advance, Trainer } from '../training/trainer';
import { counted, quoted } from '../wording';
import { layerSize, layerTable } from './crf-layer';
import { type OutsideScoresModel, readScoreColumns } from './score-columns';

// Columns in another order would train without a murmur, and tag badly.
function checkOrder(scores: Float32Array, gold: Int32Array, labels: string[]): void {
  const L = labels.length;
  const votes = labels.map(() => new Int32Array(L));
  gold.forEach((label, token) => votes[label][argmax(scores.subarray(token * L, (token + 1) * L))]++);
  const favourites = votes.map(argmax);
  const stray = range(L).find(
    (label) =>
      votes[label][favourites[label]] >= 5 + 5 * votes[label][label] &&
      favourites[favourites[label]] !== favourites[label],
  );
  if (stray === undefined) return;
  throw new InputError(
    'data',
    t`tokens labelled ${quoted(labels[stray])} score highest in column ${favourites[stray] + 1}, not ${stray + 1}; the score columns must be in the order ${labels.join(' ')}`,
  );
}

export class OutsideScoresTraining extends Trainer {
  readonly model: OutsideScoresModel;
  private readonly minimiser: Minimiser;

  constructor(job: Job) {
    super(job);
    const { train, test, settings } = job;
    const labels = checkedLabels(train);
    const L = labels.length;
    if (train.columnCount !== L + 2) {
      const cause = t`a row needs ${L + 2} columns: a token, a score for each of the ${counted(L, 'label')} (${labels.slice(0, 12).join(' ')}${L > 12 ? ' …' : ''}) and the gold label; it has ${train.columnCount}`;
      throw new InputError('data', cause, train.lines[0]);
    }
    const [scores, gold] = [readScoreColumns(train, L, 'data'), goldLabels(train, labels)];
    checkOrder(scores, gold, labels);
    if (test) readScoreColumns(test, L, 'test');

    const plan = new MemoryPlan();
    const table = layerTable(train.sequenceStarts, (token) => layerSize(L) + token * L, true);
    const layout = placeCrf(plan, table, gold, capacityFor(L, [table]), L * L);
    const { vectors, makeOptimiser } = planOptimiser(plan, L * L, settings, 8 + tokenCount(train) * L);
    const workspace = allocateWithin(plan, labels);
    workspace.floats(vectors.weights + 4 * layerSize(L), scores.length).set(scores);
    this.model = {
      kind: 'scores-crf',
      labels,
      columnCount: L + 1,
      weights: workspace.floats(vectors.weights, L * L),
      weightCount: L * L,
    };
    const loss = new CrfLoss(workspace, layout, vectors);
    const objective = new Objective(workspace, vectors, settings, () => loss.addGradient());
    this.minimiser = new Minimiser(objective, loss, settings.tolerance, makeOptimiser(objective, loss));
  }

  protected advance(): Work<Advance> {
    return this.minimiser.advance(this.latest, () => this.isCancelled);
  }
}
