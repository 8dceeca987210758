import type { Blank, Exercise } from '../../engine/exercises/exercise';
import { type ExerciseChoice, SHAPES } from '../../engine/exercises/generate';
import { t } from '../../engine/language';
import { withMinus } from '../../engine/wording';

/** Letters that no formula uses for anything else. */
export const LABELS = ['N', 'V', 'J'];

export const kindName = (kind: ExerciseChoice['kind']): string =>
  ({
    forward: t`Forward pass`,
    backward: t`Backward pass`,
    marginals: t`Marginal probabilities`,
    viterbi: t`Viterbi decoding`,
    paths: t`Path scores`,
  })[kind];

export const sizeName = (size: ExerciseChoice['size']): string =>
  t`${SHAPES[size].length} tokens, ${SHAPES[size].labelCount} labels`;

export const taskOf = ({ kind }: ExerciseChoice): string =>
  ({
    forward: t`Fill in α from left to right, then Z, the total over all paths.`,
    backward: t`Fill in β from right to left, then Z. β leaves out the node's own potential.`,
    marginals: t`Find Z from α and β, then each label's probability, as a fraction or to two decimals.`,
    viterbi: t`Fill in δ and its back-pointer ψ from left to right, then trace the best path back.`,
    paths: t`Add up the score of each path, then choose the likeliest of the four.`,
  })[kind];

export const spelled = (path: number[]): string => path.map((label) => LABELS[label]).join(' ');

export function nameOf(exercise: Exercise, blank: Blank): string {
  if ('index' in blank) {
    if (blank.asks === 'pathScore') return t`Score of ${spelled(exercise.paths[blank.index])}`;
    if (blank.asks === 'bestLabel') return t`Best path at position ${blank.index + 1}`;
    return { z: 'Z', bestScore: t`Best score`, likeliest: t`Likeliest path` }[blank.asks];
  }
  const [position, label] = [blank.position + 1, LABELS[blank.label]];
  if (blank.asks === 'pointer') return t`Back-pointer of ${label} at position ${position}`;
  if (blank.asks === 'marginal') return t`Probability of ${label} at position ${position}`;
  return t`${{ alpha: 'α', beta: 'β', delta: 'δ' }[blank.asks]} of ${label} at position ${position}`;
}

/** What to choose from, for a blank that takes no number. */
export function optionsOf({ paths, scores }: Exercise, { asks }: Blank): string[] | undefined {
  if (asks === 'likeliest') return paths.map(spelled);
  return asks === 'pointer' || asks === 'bestLabel' ? LABELS.slice(0, scores.labelCount) : undefined;
}

export const answerText = (exercise: Exercise, blank: Blank): string =>
  optionsOf(exercise, blank)?.[blank.answer] ??
  withMinus(blank.asks === 'marginal' ? blank.answer.toFixed(3) : String(blank.answer));
