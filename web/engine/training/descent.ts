// The first-order methods: gradient descent with a line search or at a fixed rate, and SGD.
import { indices } from '../arrays';
import { type Random, seededRandom, shuffle } from '../random';
import { LineSearch, type Pair } from './line-search';
import type { Objective, SequenceLoss, Value } from './objective';
import { asPart, type Optimiser, Plateau, type Step, type StopReason, type Work } from './optimiser';
import type { Settings } from './settings';

export class SteepestDescent extends LineSearch {
  readonly name = 'gradient descent';
  private readonly pair: Pair;
  private rate = 1;

  constructor(objective: Objective, [direction, s, y]: number[], tolerance: number) {
    super(objective, direction, tolerance);
    this.pair = { s, y, curvature: 0 };
  }

  protected aim(): void {
    const { size, slope } = this.objective.vectors;
    this.objective.workspace.kernels.scale(this.direction, -this.rate, slope, size);
  }

  protected takePair(): Pair {
    return this.pair;
  }

  // The search starts at the rate that would have been exact for the last step.
  protected learn({ s, curvature }: Pair): void {
    if (curvature > 0)
      this.rate = this.objective.workspace.kernels.dot(s, s, this.objective.vectors.size) / curvature;
  }

  protected forget(): void {}
}

const BLOW_UP = 1000;
const MOST_STEPS_ABOVE_START = 50;

/** An optimiser with a rate, which may be too large. A step that blows up is taken back. */
abstract class RatedDescent implements Optimiser {
  abstract readonly name: string;
  protected readonly plateau: Plateau;
  private start?: number;
  private stepsAboveStart = 0;

  constructor(
    protected readonly objective: Objective,
    /** Holds the weights from before the step. */
    protected readonly before: number,
    protected readonly settings: Settings,
  ) {
    this.plateau = new Plateau(settings.tolerance);
  }

  protected abstract move(hurried: () => boolean): Work<void>;

  *step(from: Value, hurried: () => boolean): Work<Step> {
    const { kernels } = this.objective.workspace;
    const { size, weights } = this.objective.vectors;
    this.start ??= from.objective;
    kernels.scale(this.before, 1, weights, size);
    yield* asPart(this.move(hurried), 0, 0.5);
    const value = yield* asPart(this.objective.evaluate(), 0.5, 0.5);
    if (!Number.isFinite(value.objective + value.gradientNorm)) {
      kernels.scale(weights, 1, this.before, size);
      return { value: from, stop: 'diverged' };
    }
    this.stepsAboveStart = value.objective > this.start ? this.stepsAboveStart + 1 : 0;
    if (value.objective > BLOW_UP * this.start || this.stepsAboveStart >= MOST_STEPS_ABOVE_START)
      return { value, stop: 'diverged' };
    return { value, stop: this.judge(value, from) };
  }

  /** Whether to stop, and why. */
  protected abstract judge(value: Value, from: Value): StopReason | undefined;
}

export class FixedRateDescent extends RatedDescent {
  readonly name = 'gradient descent';

  // oxlint-disable-next-line require-yield -- one pass over a vector needs no slices
  protected *move(): Work<void> {
    this.objective.move(this.before, -this.settings.rate, this.objective.vectors.slope);
  }

  // At too high a rate the objective also levels off, but by bouncing from side to side.
  protected judge({ objective, gradientNorm }: Value): StopReason | undefined {
    if (!this.plateau.isReached(objective)) return undefined;
    return this.settings.rate * gradientNorm ** 2 < this.settings.tolerance * objective
      ? 'slowed'
      : 'oscillating';
  }
}

// The penalty touches every weight, so it is applied this many times a pass, not after every sequence.
const PENALTY_STEPS = 16;
const COOLING = 0.7;

export class Sgd extends RatedDescent {
  readonly name = 'SGD';
  private readonly random: Random;
  private readonly order: Int32Array;
  private rate: number;

  constructor(
    objective: Objective,
    private readonly loss: SequenceLoss,
    before: number,
    settings: Settings,
  ) {
    super(objective, before, settings);
    this.random = seededRandom(settings.seed);
    this.order = indices(loss.sequenceCount);
    const firings =
      this.order.reduce((sum, sequence) => sum + loss.firings(sequence), 0) / loss.sequenceCount;
    this.rate = settings.rate || Math.min(0.5, 1.5 / Math.sqrt(firings), 1 / (2 * settings.l2));
  }

  protected *move(hurried: () => boolean): Work<void> {
    const { kernels } = this.objective.workspace;
    const { size, weights } = this.objective.vectors;
    const { l1, l2 } = this.objective.penalty;
    const { order, rate } = this;
    const batch = Math.ceil(order.length / PENALTY_STEPS);
    shuffle(order, this.random);
    for (let first = 0; first < order.length && !hurried(); first += batch) {
      const sequences = order.subarray(first, first + batch);
      for (const sequence of sequences) this.loss.addCounts(sequence, weights, -rate, 1);
      const share = (rate * sequences.length) / order.length;
      kernels.scale(weights, 1 / (1 + 2 * l2 * share), weights, size);
      if (l1 > 0) kernels.shrink(weights, weights, l1 * share, size);
      yield first / order.length;
    }
    this.loss.passes++;
  }

  // When noise outweighs progress the rate is lowered. The run ends once both have died away.
  protected judge({ objective }: Value, from: Value): StopReason | undefined {
    if (objective > from.objective) this.rate *= COOLING;
    return this.plateau.isReached(objective) && this.plateau.isStill() ? 'slowed' : undefined;
  }
}
