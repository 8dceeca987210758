import { t } from '../../engine/language';
import { ALGORITHM_NAMES, MODEL_NAMES, takesPenalty } from '../../engine/training/settings';
import { phrases } from '../common/words';
import type { Options } from '../project/schema';
import { DEFAULT_OPTIONS } from '../project/store';

/** The penalty, and any other setting that is not the default. */
export function describeOptions(options: Options): string {
  const { penalty, cost, l1, l2, algorithm, minCount, tolerance, maxIterations, seed, split } = options;
  const ifChanged = (name: keyof Options, text: string) =>
    options[name] === DEFAULT_OPTIONS[name] ? [] : [text];
  return phrases(
    ...ifChanged('model', MODEL_NAMES[options.model]),
    ...(takesPenalty(options.model)
      ? [penalty === 'elastic' ? `l1 = ${l1}, l2 = ${l2}` : `${penalty.toUpperCase()}, C = ${cost}`]
      : []),
    ...ifChanged('algorithm', ALGORITHM_NAMES[algorithm]),
    ...ifChanged('rate', t`rate ${options.rate}`),
    ...ifChanged('hidden', t`hidden ${options.hidden}`),
    ...ifChanged('epochs', t`epochs ${options.epochs}`),
    ...ifChanged('states', t`states ${options.states}`),
    ...ifChanged('minCount', t`cut-off ${minCount}`),
    ...ifChanged('tolerance', t`tolerance ${tolerance}`),
    ...ifChanged('maxIterations', t`at most ${maxIterations} iterations`),
    ...ifChanged('seed', t`seed ${seed}`),
    ...ifChanged('split', t`${100 * split}% held out`),
  );
}
