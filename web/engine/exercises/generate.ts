// A seed's lattice. Teachers hand out seeds, so what this draws, and in what order, must never change.
import { argmax, range } from '../arrays';
import { pathNumbered } from '../lattice/brute-force';
import { logAt, viterbi } from '../lattice/inference';
import { edgeScore, pathScore, type Scores } from '../lattice/scores';
import { type Random, seededRandom } from '../random';

export const EXERCISE_KINDS = ['forward', 'backward', 'marginals', 'viterbi', 'paths'] as const;
export const EXERCISE_SIZES = ['small', 'medium', 'large'] as const;
export const LARGEST_SEED = 999_999;

export interface ExerciseChoice {
  /** From 0 to LARGEST_SEED. */
  seed: number;
  kind: (typeof EXERCISE_KINDS)[number];
  size: (typeof EXERCISE_SIZES)[number];
}

export const SHAPES = {
  small: { length: 3, labelCount: 2 },
  medium: { length: 3, labelCount: 3 },
  large: { length: 4, labelCount: 3 },
};

export interface Givens {
  /** Sums over paths start from whole potentials, and the rest from whole scores, so nobody needs exp. */
  arePotentials: boolean;
  /** `position * L + label` */
  node: number[];
  /** `previous * L + label`, the same at every position. */
  edges: number[];
  scores: Scores;
  /** The paths to score, in that kind of exercise. */
  paths: number[][];
}

const PATHS_TO_SCORE = 4;

const between = (random: Random, least: number, most: number) =>
  least + Math.floor(random() * (most - least + 1));

function draw({ kind, size }: ExerciseChoice, random: Random): Givens {
  const { length, labelCount } = SHAPES[size];
  const arePotentials = kind !== 'viterbi' && kind !== 'paths';
  const [least, most] = arePotentials ? [1, 3] : [-2, 4];
  const [node, edges] = [length * labelCount, labelCount ** 2].map((count) =>
    range(count).map(() => between(random, least, most)),
  );
  const logs = (values: number[]) => Float64Array.from(values, arePotentials ? Math.log : Number);
  const scores = {
    length,
    labelCount,
    node: logs(node),
    edges: logs(edges),
    edgeGroup: new Int32Array(length),
  };
  const paths = range(kind === 'paths' ? PATHS_TO_SCORE : 0).map(() => [
    ...pathNumbered(scores, between(random, 0, labelCount ** length - 1)),
  ]);
  return { arePotentials, node, edges, scores, paths };
}

const hasOneLargest = (values: number[]) => values.lastIndexOf(values[argmax(values)]) === argmax(values);

function hasNoTies(scores: Scores): boolean {
  const { delta } = viterbi(scores);
  const labels = range(scores.labelCount);
  const waysInto = (i: number, b: number) =>
    labels.map((a) => logAt(delta, i - 1, a) + edgeScore(scores, i, a, b));
  return (
    range(scores.length - 1).every((i) => labels.every((b) => hasOneLargest(waysInto(i + 1, b)))) &&
    hasOneLargest(labels.map((b) => logAt(delta, scores.length - 1, b)))
  );
}

/** Only whole numbers are compared, so no machine's rounding can change which draw is kept. */
function isWorthSetting({ kind }: ExerciseChoice, { edges, scores, paths }: Givens): boolean {
  const L = scores.labelCount;
  // With symmetric transitions, reading the table the wrong way round would go unnoticed.
  if (edges.every((value, k) => value === edges[(k % L) * L + Math.floor(k / L)])) return false;
  if (kind === 'viterbi') return hasNoTies(scores);
  return new Set(paths.map((path) => pathScore(scores, path))).size === paths.length;
}

export function generate(choice: ExerciseChoice): Givens {
  const random = seededRandom(choice.seed);
  for (;;) {
    const givens = draw(choice, random);
    if (isWorthSetting(choice, givens)) return givens;
  }
}
