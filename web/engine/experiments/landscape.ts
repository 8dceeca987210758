// A problem with two weights, so that the objective can be drawn: a CRF on sequences of one token and two
// labels, where the second label's weights are held at 0. That is logistic regression.
import { MemoryPlan, type Workspace } from '../kernels/workspace';
import { planOptimiser } from '../training/choose';
import { Minimiser } from '../training/minimiser';
import { Objective, type Penalty, type SequenceLoss, type Value, type Vectors } from '../training/objective';
import { finish, type StopReason } from '../training/optimiser';
import { checkSettings, type Settings } from '../training/settings';

export type Point = [number, number];

/** Which of the two features fire, how many tokens have the first label, and how many the second. */
const COUNTS: [fires: Point, first: number, second: number][] = [
  [[1, 1], 17, 3],
  [[1, 0], 5, 1],
  [[0, 1], 2, 2],
];
const TOKENS = COUNTS.flatMap(([fires, first, second]) =>
  Array.from({ length: first + second }, (_, k) => ({ fires, isFirst: +(k < first) })),
);
const MOST_ITERATIONS = 300;

const scoreOf = (fires: Point, w: ArrayLike<number>) => fires[0] * w[0] + fires[1] * w[1];
const lossOf = (score: number, isFirst: number) =>
  Math.max(score, 0) + Math.log1p(Math.exp(-Math.abs(score))) - isFirst * score;

export const penaltyAt = ([x, y]: Point, { l1, l2 }: Penalty): number =>
  l1 * (Math.abs(x) + Math.abs(y)) + l2 * (x * x + y * y);
export const lossAt = (w: Point): number =>
  COUNTS.reduce(
    (sum, [fires, first, second]) =>
      sum + first * lossOf(scoreOf(fires, w), 1) + second * lossOf(scoreOf(fires, w), 0),
    0,
  );

class TwoWeightLoss implements SequenceLoss {
  readonly sequenceCount = TOKENS.length;
  passes = 0;

  constructor(
    private readonly workspace: Workspace,
    private readonly vectors: Vectors,
  ) {}

  addCounts(sequence: number, target: number, factor: number, observed: number): number {
    const { fires, isFirst } = TOKENS[sequence];
    const score = scoreOf(fires, this.workspace.floats(this.vectors.weights, 2));
    const counts = this.workspace.floats(target, 2);
    for (const k of [0, 1])
      counts[k] += factor * fires[k] * (1 / (1 + Math.exp(-score)) - observed * isFirst);
    return lossOf(score, isFirst);
  }

  firings = (sequence: number) => TOKENS[sequence].fires[0] + TOKENS[sequence].fires[1];

  addObserved(counts: Float32Array): void {
    for (const { fires, isFirst } of TOKENS) for (const k of [0, 1]) counts[k] += fires[k] * isFirst;
  }
}

/** The weights after each iteration of the real optimiser, from `start`. */
export function descentPath(settings: Settings, start: Point): { path: Point[]; stop: StopReason } {
  checkSettings(settings);
  const plan = new MemoryPlan();
  const { vectors, makeOptimiser } = planOptimiser(plan, 2, settings);
  const workspace = plan.allocate();
  const weights = workspace.floats(vectors.weights, 2);
  weights.set(start);
  const loss = new TwoWeightLoss(workspace, vectors);
  const objective = new Objective(workspace, vectors, settings, function* () {
    yield 0;
    return TOKENS.reduce((sum, _, sequence) => sum + loss.addCounts(sequence, vectors.gradient, 1, 1), 0);
  });
  const minimiser = new Minimiser(objective, loss, settings.tolerance, makeOptimiser(objective, loss));
  const path: Point[] = [];
  for (let latest: Value | undefined; path.length <= MOST_ITERATIONS;) {
    const { value, stop } = finish(minimiser.advance(latest, () => false));
    latest = value;
    path.push([weights[0], weights[1]]);
    if (stop) return { path, stop };
  }
  return { path, stop: 'iterations' };
}
