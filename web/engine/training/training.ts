import type { Model } from '../model/model';
import { CrfLoss } from './crf-loss';
import { DualAscent } from './dual-ascent';
import { Minimiser } from './minimiser';
import { Objective } from './objective';
import type { Work } from './optimiser';
import { type Job, prepare } from './prepare';
import { type Advance, type Part, shareRight, Trainer } from './trainer';

/** Trains a model of template features: a CRF or a MEMM. */
export class Training extends Trainer {
  readonly model: Model;
  private readonly prepared: ReturnType<typeof prepare>;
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
    this.minimiser = new Minimiser(
      objective,
      loss,
      settings.tolerance,
      duals ? new DualAscent(objective, loss, duals, spare, settings) : chosen(),
      chosen,
    );
  }

  protected advance(): Work<Advance> {
    return this.minimiser.advance(this.latest, () => this.isCancelled);
  }

  // A CRF's features are in the workspace already, so it decodes there.
  override decode(part: Part, stride = 1): Int32Array | undefined {
    const { workspace, layout, vectors, labelled, predicted } = this.prepared;
    const data = labelled?.[part];
    if (!data) return super.decode(part);
    const labels = workspace.ints(predicted, data.gold.length).fill(-1);
    for (let s = 0; s + 1 < data.sequenceStarts.length; s += stride) {
      workspace.kernels.decodeAll(
        layout.lattice.address,
        data.table,
        s,
        s + 1,
        vectors.weights,
        1,
        predicted,
      );
    }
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
      loss += workspace.kernels.addCounts(layout.marginals.address, table, s, vectors.weights, 0, 0, 0);
    return loss;
  }
}
