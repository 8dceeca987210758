import { ALGORITHM_NAMES, MODEL_NAMES, takesPenalty } from '../../engine/training/settings';
import type { Options } from '../project/schema';
import { DEFAULT_OPTIONS } from '../project/store';

/** The penalty, and any other setting that is not the default. */
export function describeOptions(options: Options): string {
  const { penalty, cost, l1, l2, algorithm, minCount, tolerance, maxIterations, seed, split } = options;
  const ifChanged = (name: keyof Options, text: string) =>
    options[name] === DEFAULT_OPTIONS[name] ? [] : [text];
  return [
    ...ifChanged('model', MODEL_NAMES[options.model]),
    ...(takesPenalty(options.model)
      ? [penalty === 'elastic' ? `l1 = ${l1}, l2 = ${l2}` : `${penalty.toUpperCase()}, C = ${cost}`]
      : []),
    ...ifChanged('algorithm', ALGORITHM_NAMES[algorithm]),
    ...(['rate', 'hidden', 'epochs', 'states'] as const).flatMap((name) =>
      ifChanged(name, `${name} ${options[name]}`),
    ),
    ...ifChanged('minCount', `cut-off ${minCount}`),
    ...ifChanged('tolerance', `tolerance ${tolerance}`),
    ...ifChanged('maxIterations', `at most ${maxIterations} iterations`),
    ...ifChanged('seed', `seed ${seed}`),
    ...ifChanged('split', `${100 * split}% held out`),
  ].join(', ');
}
