import type { AnyModel } from '../model/any-model';
import type { Model } from '../model/model';
import { shareOf } from '../threads/shares';
import { CrfLoss } from './crf-loss';
import { DualAscent } from './dual-ascent';
import { Minimiser } from './minimiser';
import { Objective } from './objective';
import type { Work } from './optimiser';
import { type Job, prepare, type Prepared } from './prepare';
import { type Advance, type Part, shareRight, Trainer } from './trainer';
import { helps, LEAST_WORK, type WarmStart } from './warm-start';

/** Trains a model of template features: a CRF or a MEMM. */
export class Training extends Trainer {
  readonly model: Model;
  readonly prepared: Prepared;
  private readonly minimiser: Minimiser;

  constructor(job: Job) {
    super(job);
    const { space, workspace, layout, vectors, spare, duals, makeOptimiser } = (this.prepared = prepare(job));
    const { settings } = job;
    this.model = {
      ...space,
      kind: settings.model as Model['kind'],
      weights: workspace.floats(vectors.weights, vectors.size),
    };
    const loss = new CrfLoss(workspace, layout, vectors);
    const objective = new Objective(workspace, vectors, settings, () => loss.addGradient());
    const chosen = () => makeOptimiser(objective, loss);
    const ascent = duals && new DualAscent(objective, loss, duals, spare, settings);
    const { warmStart } = job;
    if (ascent && warmStart?.model.kind === settings.model && helps(warmStart, layout.features, settings)) {
      ascent.startFrom(warmStart, this.model);
      this.isWarm = true;
    } else ascent?.startFromZero();
    this.startsAtZero = !this.isWarm;
    this.threads = workspace.team.threads;
    this.minimiser = new Minimiser(objective, loss, settings.tolerance, ascent ?? chosen(), chosen);
  }

  protected advance(): Work<Advance> {
    return this.minimiser.advance(this.latest, () => this.isCancelled);
  }

  override warmStart(model: AnyModel): WarmStart | undefined {
    const { optimiser } = this.minimiser;
    const { features, passWork } = this.prepared.layout;
    const isAtOptimum = this.stop === 'converged' || this.stop === 'proved';
    if (!(optimiser instanceof DualAscent) || !isAtOptimum || passWork < LEAST_WORK) return undefined;
    const { sequenceStarts, groupStarts, edgeGroup } = features;
    const { nodes, edges } = optimiser.state;
    return {
      model: model as Model,
      penalty: this.job.settings,
      objective: this.latest!.objective,
      grouping: { sequenceStarts, groupStarts, edgeGroup },
      nodes: nodes.slice(),
      edges: edges.slice(),
    };
  }

  // A CRF's features are in the workspace already, so it decodes there.
  override decode(part: Part, stride = 1): Int32Array | undefined {
    const { workspace, layout, vectors, labelled, predicted } = this.prepared;
    const data = labelled?.[part];
    if (!data) return super.decode(part);
    const labels = workspace.ints(predicted, data.gold.length).fill(-1);
    const { team } = workspace;
    // prettier-ignore
    team.run('decodeAll', (thread) => [
      layout.marginals[thread].exact, data.table, ...shareOf(data.sequenceStarts, thread, team.threads), stride,
      vectors.weights, 1, predicted,
    ]);
    return labels.slice();
  }

  override accuracy(part: Part, stride = 1): number | undefined {
    const data = this.prepared.labelled?.[part];
    return data ? shareRight(this.decode(part, stride)!, data.gold) : super.accuracy(part, stride);
  }

  /** Of a CRF that has every label of the test data, once its run has stopped. */
  testLoss(): number {
    const { workspace, layout, vectors, labelled } = this.prepared;
    const { table, sequenceStarts } = labelled!.test!;
    let loss = 0;
    for (let s = 0; s + 1 < sequenceStarts.length; s++)
      loss += workspace.kernels.addCounts(layout.marginals[0].address, table, s, vectors.weights, 0, 0, 0);
    return loss;
  }
}
