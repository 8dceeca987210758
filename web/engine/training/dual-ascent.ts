// The fast optimiser: stochastic dual coordinate ascent (assembly/dual.ts), which halves the distance to the
// optimum with about every pass over the data. Around its steps:
//
// - Sequences whose kept marginals are far from the model's are visited more often.
// - A weak L2 penalty, or none, would make the steps tiny. So an extra pull toward a centre makes up the
//   stiffness, and after each pass the centre moves to the weights: the proximal point method.
// - The divergences add up to an estimate of the duality gap, which says when to stop.
import { IntList } from '../arrays';
import { type Random, seededRandom, shuffle } from '../random';
import type { CrfLayout, CrfLoss } from './crf-loss';
import type { DualLayout } from './dual-rows';
import type { Objective, Penalty, Value } from './objective';
import { asPart, type Optimiser, type Step, type Work } from './optimiser';
import type { Settings } from './settings';

// With fewer sequences, each is so large a part of the problem that L-BFGS does better.
const FEWEST_SEQUENCES = 40;
// Under this much work a pass, the exact objective is found after every pass, for a finer curve.
const CHEAP_PASS = 1e7;
const EVEN_SHARE_OF_VISITS = 0.2;
const MOMENTUM = 0.3;
// Half the divergences is the duality gap, of which the objective's own distance is under a half.
const GAP_PER_DIVERGENCE = 1 / 3;

function stiffnessFor({ features, tokenCount }: CrfLayout, { l1, l2 }: Penalty): number {
  const featuresPerToken = 1 + features.nodeFeatures.length / tokenCount;
  const wanted =
    featuresPerToken * Math.max(0.1 * Math.min(1, l1) ** 0.5, 0.05 * Math.min(1, 2 * l2) ** 0.35);
  return wanted > 3 * l2 ? wanted : 2 * l2;
}

export function suitsDualAscent(layout: CrfLayout, { l1, l2 }: Penalty): boolean {
  return layout.sequenceCount >= FEWEST_SEQUENCES && (l2 >= 0.002 || l1 >= 0.02);
}

export class DualAscent implements Optimiser {
  readonly name = 'dual ascent';
  private readonly random: Random;
  private readonly stiffness: number;
  /** The part of the stiffness that the L2 penalty does not supply. */
  private readonly pull: number;
  private readonly centre: number;
  private readonly previous: number;
  private readonly unshrunk: number;
  /** The visits that each sequence is owed. */
  private readonly credit: Float64Array;
  private boldness = 0.7;
  private passes = 0;
  /** What moving the centre is still expected to gain. */
  private centreGap = 0;
  private best = { gap: Infinity, passes: 0 };

  constructor(
    private readonly objective: Objective,
    private readonly loss: CrfLoss,
    private readonly duals: DualLayout,
    spare: number[],
    private readonly settings: Settings,
  ) {
    const { layout } = loss;
    this.random = seededRandom(settings.seed);
    this.stiffness = stiffnessFor(layout, settings);
    this.pull = this.stiffness - 2 * settings.l2;
    [this.centre, this.previous] = spare;
    this.unshrunk = settings.l1 > 0 ? spare[2] : objective.vectors.weights;
    this.credit = Float64Array.from({ length: layout.sequenceCount }, this.random);
    objective.workspace.kernels.startDuals(
      layout.table.address,
      duals.nodes,
      duals.edges,
      layout.sequenceCount,
    );
  }

  *step(from: Value, hurried: () => boolean): Work<Step> {
    const { tolerance } = this.settings;
    const planned = this.loss.layout.passWork < CHEAP_PASS ? 1 : Math.min(5, 2 + Math.ceil(this.passes / 2));
    const share = 1 / (planned + 1);
    for (let pass = 0; pass < planned && !hurried(); pass++) {
      yield* asPart(this.pass(hurried), pass * share, share);
      // Divergences found during a pass are older, and so about half as large again, than those after it.
      if (pass > 0 && this.gap(this.duals.divergences) < 1.5 * tolerance * from.objective) break;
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

  private gap(divergences: number): number {
    const values = this.objective.workspace.floats(divergences, this.credit.length);
    return values.reduce((sum, value) => sum + value, 0) * GAP_PER_DIVERGENCE + this.centreGap;
  }

  private *pass(hurried: () => boolean): Work<void> {
    const { workspace, vectors, penalty } = this.objective;
    const { marginals, table, sequenceCount, sequencesPerSlice } = this.loss.layout;
    const { nodes, edges, divergences, visits } = this.duals;
    if (this.pull > 0 && this.passes > 0) this.moveCentre();
    const order = this.chooseVisits();
    const sliceLength = Math.min(sequencesPerSlice, sequenceCount);
    for (let first = 0; first < order.length && !hurried(); first += sliceLength) {
      const slice = order.subarray(first, first + sliceLength);
      workspace.ints(visits, slice.length).set(slice);
      // prettier-ignore
      workspace.kernels.dualSteps(
        marginals.address, table.address, nodes, edges, visits, slice.length, vectors.weights, this.unshrunk,
        penalty.l1 / this.stiffness, this.stiffness, this.boldness, divergences,
      );
      yield (first + slice.length) / order.length;
    }
    this.passes++;
    this.loss.passes++;
    if (this.pull > 0) this.measureCentreGap();
  }

  /** About one pass's worth of tokens, in random order. The first pass visits every sequence once. */
  private chooseVisits(): Int32Array {
    const { features, sequenceCount, tokenCount } = this.loss.layout;
    const { credit } = this;
    const divergences = this.objective.workspace.floats(this.duals.divergences, sequenceCount);
    const needs = new Float64Array(sequenceCount);
    let total = 0;
    for (let s = 0; s < sequenceCount; s++) {
      const length = features.sequenceStarts[s + 1] - features.sequenceStarts[s];
      needs[s] = Math.sqrt(divergences[s] / length) + 1e-12;
      total += needs[s] * length;
    }
    const order = new IntList(sequenceCount);
    for (let s = 0; s < sequenceCount; s++) {
      credit[s] += EVEN_SHARE_OF_VISITS + ((1 - EVEN_SHARE_OF_VISITS) * needs[s] * tokenCount) / total;
      for (; credit[s] >= 1; credit[s]--) order.push(s);
    }
    return shuffle(order.toArray(), this.random);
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
    const { centre, previous, unshrunk } = this;
    kernels.addScaled(target, weights, -1, previous, size);
    kernels.addScaled(target, weights, MOMENTUM, target, size);
    kernels.scale(previous, 1, weights, size);
    kernels.addScaled(centre, target, -1, centre, size);
    kernels.addScaled(unshrunk, unshrunk, this.pull / this.stiffness, centre, size);
    kernels.scale(centre, 1, target, size);
    if (unshrunk !== weights) kernels.shrink(weights, unshrunk, this.settings.l1 / this.stiffness, size);
  }
}
