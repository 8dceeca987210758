// An exercise's blanks, answered by the kernels that the lattice panel runs.
import { argmax, range } from '../arrays';
import { forwardBackward, logAt, viterbi } from '../lattice/inference';
import { pathScore } from '../lattice/scores';
import { type ExerciseChoice, generate, type Givens } from './generate';

/** A number in a node of the lattice, or its back-pointer. */
export interface NodeBlank {
  asks: 'alpha' | 'beta' | 'marginal' | 'delta' | 'pointer';
  position: number;
  label: number;
  answer: number;
}

/** `index` is a position of the best path, or a place among the paths to score. */
export interface OtherBlank {
  asks: 'z' | 'bestScore' | 'bestLabel' | 'pathScore' | 'likeliest';
  index: number;
  answer: number;
}

export type Blank = NodeBlank | OtherBlank;

export interface Exercise extends ExerciseChoice, Givens {
  /** In an order in which they can be worked out. */
  blanks: Blank[];
  /** `[position][label]`. Empty where the exercise gives scores. */
  alpha: number[][];
  beta: number[][];
}

const other = (asks: OtherBlank['asks'], answer: number, index = 0): Blank => ({ asks, index, answer });

export function makeExercise(choice: ExerciseChoice): Exercise {
  const givens = generate(choice);
  const { scores, paths } = givens;
  const [positions, labels] = [range(scores.length), range(scores.labelCount)];
  const nodes = (order: number[], ask: (i: number, b: number) => [NodeBlank['asks'], number][]): Blank[] =>
    order.flatMap((position) =>
      labels.flatMap((label) =>
        ask(position, label).map(([asks, answer]) => ({ asks, position, label, answer })),
      ),
    );
  const exercise = { ...choice, ...givens, alpha: [], beta: [] };

  if (choice.kind === 'paths') {
    const totals = paths.map((path) => pathScore(scores, path));
    const blanks = totals.map((total, index) => other('pathScore', total, index));
    return { ...exercise, blanks: [...blanks, other('likeliest', argmax(totals))] };
  }
  if (choice.kind === 'viterbi') {
    const { delta, backPointers, path, score } = viterbi(scores);
    const blanks = nodes(positions, (i, b) => [
      ['delta', logAt(delta, i, b)],
      ['pointer', backPointers[i * labels.length + b]],
    ]).filter(({ asks, answer }) => asks !== 'pointer' || answer >= 0);
    const backtrace = positions.toReversed().map((i) => other('bestLabel', path[i], i));
    return { ...exercise, blanks: [...blanks, other('bestScore', score), ...backtrace] };
  }

  // Sums of products of whole potentials are whole; the kernels work in logs.
  const whole = (log: number) => Math.round(Math.exp(log));
  const posterior = forwardBackward(scores);
  const [alpha, beta] = [posterior.alpha, posterior.beta].map((grid) =>
    positions.map((i) => labels.map((b) => whole(logAt(grid, i, b)))),
  );
  const z = other('z', whole(posterior.logZ));
  const blanks = {
    forward: [...nodes(positions, (i, b) => [['alpha', alpha[i][b]]]), z],
    backward: [...nodes(positions.toReversed(), (i, b) => [['beta', beta[i][b]]]), z],
    marginals: [z, ...nodes(positions, (i, b) => [['marginal', posterior.marginals[i * labels.length + b]]])],
  }[choice.kind];
  return { ...exercise, alpha, beta, blanks };
}
