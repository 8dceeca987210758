import { InputError } from '../errors';
import { t } from '../language';

// Names in words are getters, so that they follow the language.
export const MODEL_NAMES = {
  crf: 'CRF',
  hmm: 'HMM',
  memm: 'MEMM',
  get memm3() {
    return t`Trigram MEMM`;
  },
  bilstm: 'BiLSTM',
  'bilstm-crf': 'BiLSTM-CRF',
  get 'scores-crf'() {
    return t`Scores + CRF`;
  },
} as const;

export const ALGORITHM_NAMES = {
  get fast() {
    return t`Fastest`;
  },
  get lbfgs() {
    return t`Plain L-BFGS`;
  },
  bfgs: 'BFGS',
  get gd() {
    return t`Gradient descent`;
  },
  sgd: 'SGD',
  iis: 'IIS',
  gis: 'GIS',
  em: 'Baum-Welch',
} as const;

export type ModelKind = keyof typeof MODEL_NAMES;
export type Algorithm = keyof typeof ALGORITHM_NAMES;

export interface Settings {
  model: ModelKind;
  /** `fast` is each model's own best way: dual ascent or L-BFGS, counting for an HMM, Adam for a network. */
  algorithm: Algorithm;
  l1: number;
  l2: number;
  /** Strings that occur fewer times get no weights. */
  minCount: number;
  /** How far above the optimum, as a share of the objective, a run may stop. */
  tolerance: number;
  maxIterations: number;
  seed: number;
  /** Of gradient descent, SGD or Adam. 0 leaves it to the optimiser, which for gradient descent is a line search. */
  rate: number;
  /** The width of each direction of an LSTM. */
  hidden: number;
  /** A network's passes over the data. 0 chooses by the data's size. */
  epochs: number;
  /** Baum-Welch's hidden states. 0 is as many as the data has labels. */
  states: number;
}

export const DEFAULT_SETTINGS: Settings = {
  model: 'crf',
  algorithm: 'fast',
  l1: 0,
  l2: 0.5,
  minCount: 1,
  tolerance: 0.001,
  maxIterations: 10_000,
  seed: 1,
  rate: 0,
  hidden: 64,
  epochs: 0,
  states: 0,
};

export const usesTemplates = (model: ModelKind): boolean =>
  model === 'crf' || model === 'memm' || model === 'memm3';
export const isNetwork = (model: ModelKind): boolean => model === 'bilstm' || model === 'bilstm-crf';
export const takesPenalty = (model: ModelKind): boolean => model !== 'hmm' && !isNetwork(model);

/** Why a model cannot be trained that way, if it cannot. */
export function mismatchOf({
  model,
  algorithm,
  l1,
  l2,
}: Pick<Settings, 'model' | 'algorithm' | 'l1' | 'l2'>): string | undefined {
  const name = ALGORITHM_NAMES[algorithm];
  if (algorithm === 'fast') return undefined;
  if (model === 'hmm')
    return algorithm === 'em'
      ? undefined
      : t`an HMM is trained by counting, or without labels by Baum-Welch, and has no use for ${name}`;
  if (algorithm === 'em') return t`Baum-Welch needs a model of the text itself, which only the HMM is`;
  if (isNetwork(model))
    return t`a network's objective is not convex, so it is trained by Adam and not by ${name}`;
  const isScaling = algorithm === 'iis' || algorithm === 'gis';
  if (model === 'scores-crf' && (isScaling || algorithm === 'sgd'))
    return t`${name} here works on template features; over outside scores use L-BFGS, BFGS or gradient descent`;
  if (l1 > 0 && (isScaling || algorithm === 'bfgs'))
    return t`${name} needs a smooth objective, and an L1 penalty has a corner at 0; use L2, or another optimiser`;
  return isScaling && l2 === 0
    ? t`without an L2 penalty, ${name} sends every feature that was never observed to minus infinity`
    : undefined;
}

const LARGEST_PENALTY = 1e9;

/** CRF++'s C as a penalty. */
export function penaltyOfCost(cost: number, norm: 'l1' | 'l2'): Pick<Settings, 'l1' | 'l2'> {
  if (!(cost >= 1 / LARGEST_PENALTY))
    throw new InputError('settings', t`the cost C must be above 0 (1e-9 at least)`);
  return norm === 'l1' ? { l1: 1 / cost, l2: 0 } : { l1: 0, l2: 1 / (2 * cost) };
}

export function checkSettings(settings: Settings): void {
  const { l1, l2, minCount, tolerance, maxIterations, seed, rate, hidden, epochs, states } = settings;
  const isWhole = (value: number, least: number, most = Infinity) =>
    Number.isInteger(value) && value >= least && value <= most;
  const rules: [holds: boolean, cause: string][] = [
    [l1 >= 0 && l1 <= LARGEST_PENALTY, t`the L1 penalty must be a number from 0 to 1e9`],
    [l2 >= 0 && l2 <= LARGEST_PENALTY, t`the L2 penalty must be a number from 0 to 1e9`],
    [isWhole(minCount, 0), t`the frequency cut-off must be a whole number`],
    [tolerance > 0 && tolerance < 1, t`the stopping tolerance must be above 0 and below 1`],
    [isWhole(maxIterations, 1), t`the most iterations must be a whole number, 1 or more`],
    [Number.isInteger(seed), t`the seed must be a whole number`],
    [rate >= 0 && rate <= 1e6, t`the rate must be a number from 0 to 1e6`],
    [isWhole(hidden, 4, 512) && hidden % 4 === 0, t`the hidden size must be a multiple of 4, up to 512`],
    [isWhole(epochs, 0), t`the epochs must be a whole number`],
    [isWhole(states, 0, 200) && states !== 1, t`the hidden states must number from 2 to 200`],
  ];
  const cause = rules.find(([holds]) => !holds)?.[1] ?? mismatchOf(settings);
  if (cause) throw new InputError('settings', cause);
}
