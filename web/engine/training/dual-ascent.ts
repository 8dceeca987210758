// The fast optimiser: stochastic dual coordinate ascent (assembly/dual.ts), which halves the distance to the
// optimum with about every pass over the data. Around its steps:
//
// - Sequences whose kept marginals are far from the model's are visited more often.
// - A weak L2 penalty, or none, would make the steps tiny. So an extra pull toward a centre makes up the
//   stiffness, and after each pass the centre moves to the weights: the proximal point method.
// - The divergences add up to an estimate of the duality gap, which says when to stop.
import type { Model } from '../model/model';
import { PROGRESS } from '../threads/mailbox';
import type { CrfLayout, CrfLoss } from './crf-loss';
import type { DualLayout } from './dual-rows';
import type { Objective, Penalty, Value } from './objective';
import { asPart, type Optimiser, type Step, type Work } from './optimiser';
import type { Settings } from './settings';
import { Visits } from './visits';
import { copyWeights, type DualState, shareToKeep, type WarmStart } from './warm-start';

// With fewer sequences, each is so large a part of the problem that L-BFGS does better.
const FEWEST_SEQUENCES = 40;
// Under this much work a pass, the exact objective is found after every pass, for a finer curve.
const CHEAP_PASS = 3e6;
// Otherwise, after up to this many, and a few more if they should end the run.
const [MOST_PASSES, EXTRA_PASSES] = [5, 3];
const MOMENTUM = 0.3;
// Half the divergences is the duality gap, of which the objective's own distance is about a quarter, and rarely half.
const GAP_PER_DIVERGENCE = 0.3;

function stiffnessFor({ features, tokenCount }: CrfLayout, { l1, l2 }: Penalty): number {
  const featuresPerToken = 1 + features.nodeFeatures.length / tokenCount;
  const wanted =
    featuresPerToken * Math.max(0.1 * Math.min(1, l1) ** 0.5, 0.05 * Math.min(1, 2 * l2) ** 0.35);
  return wanted > 3 * l2 ? wanted : 2 * l2;
}

export function suitsDualAscent(layout: CrfLayout, { l1, l2 }: Penalty): boolean {
  return layout.sequenceCount >= FEWEST_SEQUENCES && (l2 >= 0.002 || l1 >= 0.02);
}

/** A thread's own copy of the weights, and of the values that an L1 penalty shrinks to make them. */
interface Copy {
  weights: number;
  unshrunk: number;
}

export class DualAscent implements Optimiser {
  readonly name = 'dual ascent';
  knownStart?: Value;
  private readonly visits: Visits;
  private readonly stiffness: number;
  /** The part of the stiffness that the L2 penalty does not supply. */
  private readonly pull: number;
  private readonly centre: number;
  private readonly previous: number;
  /** One for each thread that takes steps. The first is the objective's own. */
  private readonly copies: Copy[];
  private boldness = 0.7;
  private passes = 0;
  /** Of the run that this one goes on from. */
  private lastOptimum?: number;
  /** What moving the centre is still expected to gain. */
  private centreGap = 0;
  private best = { gap: Infinity, passes: 0 };

  constructor(
    private readonly objective: Objective,
    private readonly loss: CrfLoss,
    private readonly duals: DualLayout,
    [centre, previous, ...spare]: number[],
    private readonly settings: Settings,
  ) {
    const { layout } = loss;
    this.visits = new Visits(layout.features.sequenceStarts, settings.seed);
    this.stiffness = stiffnessFor(layout, settings);
    this.pull = this.stiffness - 2 * settings.l2;
    [this.centre, this.previous] = [centre, previous];
    this.copies = duals.exchanges.map((_, thread) => {
      const weights = thread === 0 ? objective.vectors.weights : spare.pop()!;
      return { weights, unshrunk: settings.l1 > 0 ? spare.pop()! : weights };
    });
    const { workspace, vectors } = objective;
    const used = [...this.copies.flatMap(Object.values), ...(this.pull > 0 ? [centre, previous] : [])];
    for (const vector of new Set<number>(used)) workspace.kernels.clear(vector, vectors.size);
    for (const { records } of [duals.nodes, duals.edges])
      workspace.team.run('findRepeats', (thread) => [records[thread], ...loss.shareOf(thread)]);
  }

  /** Views of what a later run needs to go on from here. */
  get state(): DualState {
    const { workspace } = this.objective;
    const { nodes, edges } = this.duals;
    return {
      nodes: workspace.floats(nodes.kept, nodes.keptCount),
      edges: workspace.floats(edges.kept, edges.keptCount),
    };
  }

  startFromZero(): void {
    this.objective.workspace.team.run('startDuals', (thread) => [...this.rowsFor(thread), 0]);
    const { passWork, tokenCount, labelCount } = this.loss.layout;
    // Every path is equally likely. Only the gradient would need a pass.
    const loss = tokenCount * Math.log(labelCount);
    if (passWork >= CHEAP_PASS) this.knownStart = { objective: loss, loss, gradientNorm: 0 };
  }

  startFrom(warm: WarmStart, model: Model): void {
    const { workspace, vectors } = this.objective;
    const { team, kernels } = workspace;
    const { partialSums } = this.loss.layout;
    const { state, centre } = this;
    const [{ unshrunk }] = this.copies;
    for (const part of ['nodes', 'edges'] as const) state[part].set(warm[part]);
    team.run('startDuals', (thread) => [...this.rowsFor(thread), shareToKeep(warm.penalty, this.settings)]);
    if (this.pull > 0) {
      copyWeights(warm.model, model, workspace.floats(centre, vectors.size));
      kernels.scale(this.previous, 1, centre, vectors.size);
      kernels.scale(unshrunk, this.pull / this.stiffness, centre, vectors.size);
    }
    team.run('addDualCounts', (thread) => [
      ...this.rowsFor(thread),
      partialSums[thread] || unshrunk,
      -1 / this.stiffness,
    ]);
    this.loss.collectInto(unshrunk);
    this.spreadWeights();
    this.lastOptimum = warm.objective;
  }

  *step(from: Value, hurried: () => boolean): Work<Step> {
    const { tolerance } = this.settings;
    const isCheap = this.loss.layout.passWork < CHEAP_PASS;
    const planned = isCheap
      ? 1
      : this.lastOptimum
        ? MOST_PASSES
        : Math.min(MOST_PASSES, 2 + Math.ceil(this.passes / 2));
    const longest = isCheap || planned < MOST_PASSES ? planned : planned + EXTRA_PASSES;
    const expected = this.passes === 0 ? Math.min(from.objective, this.lastOptimum ?? 0) : from.objective;
    const share = 1 / (planned + 1);
    for (let done = 1; !hurried(); done++) {
      yield* asPart(this.pass(hurried), Math.min(done - 1, planned) * share, done <= planned ? share : 0);
      // Divergences found during a pass are older, and so about half as large again, than those after it.
      const left = this.gap(this.duals.divergences) / (1.5 * tolerance * expected);
      // Each pass about halves what is left. An evaluation that would fall just short is put off.
      const canFinish = left < 2 ** (longest - done);
      if (left < 1 || (done >= planned && !canFinish)) break;
    }
    const value = yield* asPart(
      this.objective.evaluate(() => this.loss.addGradient(this.duals)),
      1 - share,
      share,
    );
    const gap = this.gap(this.duals.checkedDivergences);
    if (gap <= tolerance * value.objective) return { value, stop: 'converged' };

    if (gap < 0.7 * this.best.gap) this.best = { gap, passes: this.passes };
    else if (value.objective > from.objective) this.boldness = Math.max(0.3, 0.8 * this.boldness);
    return { value, stalled: !(this.passes - this.best.passes < 15 + this.passes / 4) };
  }

  private rowsFor(thread: number) {
    const { nodes, edges } = this.duals;
    return [
      this.loss.layout.table.address,
      nodes.records[thread],
      edges.records[thread],
      ...this.loss.shareOf(thread),
    ] as const;
  }

  private gap(divergences: number): number {
    const values = this.objective.workspace.floats(divergences, this.loss.sequenceCount);
    return values.reduce((sum, value) => sum + value, 0) * GAP_PER_DIVERGENCE + this.centreGap;
  }

  private *pass(hurried: () => boolean): Work<void> {
    const { workspace, penalty } = this.objective;
    const { marginals, table, sequenceCount, sequencesPerSlice } = this.loss.layout;
    const { nodes, edges, divergences, visits, exchanges } = this.duals;
    const { copies, stiffness } = this;
    if (this.pull > 0 && this.passes > 0) this.moveCentre();
    const order = this.visits.next(workspace.floats(divergences, sequenceCount));
    const sliceLength = Math.min(sequencesPerSlice, sequenceCount);
    for (let first = 0; first < order.length && !hurried(); first += sliceLength) {
      const slice = order.subarray(first, first + sliceLength);
      workspace.ints(visits, slice.length).set(slice);
      workspace.ints(PROGRESS.address, PROGRESS.threads * PROGRESS.intsEach).fill(0);
      // prettier-ignore
      workspace.team.run('dualSteps', (thread) => [
        marginals[thread].address, table.address, nodes.records[thread], edges.records[thread], visits, slice.length,
        copies[thread].weights, copies[thread].unshrunk, penalty.l1 / stiffness, stiffness, this.boldness,
        divergences, exchanges[thread],
      ], copies.length);
      yield (first + slice.length) / order.length;
    }
    this.passes++;
    this.loss.passes++;
    if (this.pull > 0) this.measureCentreGap();
  }

  // The pull hides a gradient of pull x (w - centre). With an L2 penalty that bounds what is left to gain;
  // without one, what is left is taken to be this pass's gain, twice for every pass so far.
  private measureCentreGap(): void {
    const { kernels } = this.objective.workspace;
    const { size, weights, gradient: offset } = this.objective.vectors;
    kernels.addScaled(offset, weights, -1, this.centre, size);
    const gain = this.pull * kernels.dot(offset, offset, size);
    this.centreGap = gain * Math.min(this.pull / (4 * this.settings.l2), 2 * this.passes);
  }

  private moveCentre(): void {
    const { kernels } = this.objective.workspace;
    const { size, weights, gradient: target } = this.objective.vectors;
    const { centre, previous } = this;
    const [{ unshrunk }] = this.copies;
    kernels.addScaled(target, weights, -1, previous, size);
    kernels.addScaled(target, weights, MOMENTUM, target, size);
    kernels.scale(previous, 1, weights, size);
    kernels.addScaled(centre, target, -1, centre, size);
    kernels.addScaled(unshrunk, unshrunk, this.pull / this.stiffness, centre, size);
    kernels.scale(centre, 1, target, size);
    this.spreadWeights();
  }

  /** After a change to the whole of the first copy's unshrunk values. */
  private spreadWeights(): void {
    const { kernels } = this.objective.workspace;
    const { size } = this.objective.vectors;
    this.copies.forEach(({ weights, unshrunk }, thread) => {
      if (thread > 0) kernels.scale(unshrunk, 1, this.copies[0].unshrunk, size);
      if (unshrunk !== weights) kernels.shrink(weights, unshrunk, this.settings.l1 / this.stiffness, size);
    });
  }
}
