import { indices } from '../arrays';
import { type Corpus, labelsOf, selectSequences, sequenceCount } from '../data/corpus';
import { InputError } from '../errors';
import { parseTemplates } from '../features/template';
import { t } from '../language';
import { labellingOf } from '../metrics/labelling';
import { headline, score } from '../metrics/score';
import { seededRandom, shuffle } from '../random';
import { finish } from '../training/optimiser';
import type { Settings } from '../training/settings';
import { Training } from '../training/training';
import { counted } from '../wording';

/** The development split is one fold of this many. */
export const DEVELOPMENT_FOLDS = 5;

/** Train a CRF on all folds of the training data but one, and measure on that one. Test data plays no part. */
export interface Trial {
  template: string;
  settings: Settings;
  fold?: { index: number; count: number };
  /** How much of the other folds to train on. */
  share?: number;
}

export interface TrialResult {
  measure: 'F1' | 'accuracy';
  /** On the held-out fold. */
  score: number;
  /** The held-out negative log-likelihood, a token. It is less noisy than the score. */
  loss: number;
  trainLoss: number;
  sentences: number;
  weights: number;
  nonZero: number;
}

export type RunTrials = (trials: Trial[]) => Promise<TrialResult[]>;

// A corpus remembers its expansion, so trials that follow one another on the same fold share their corpus.
const lastParts = new WeakMap<Corpus, { key: string; train: Corpus; test: Corpus }>();

function partsOf(corpus: Corpus, seed: number, fold: Required<Trial>['fold'], share: number) {
  const key = JSON.stringify([seed, fold, share]);
  if (lastParts.get(corpus)?.key !== key) {
    const order = shuffle(indices(sequenceCount(corpus)), seededRandom(seed));
    const rest = order.filter((_, k) => k % fold.count !== fold.index);
    const train = selectSequences(corpus, rest.subarray(0, Math.ceil(share * rest.length)).toSorted());
    const test = selectSequences(corpus, order.filter((_, k) => k % fold.count === fold.index).toSorted());
    lastParts.set(corpus, { key, train, test });
  }
  return lastParts.get(corpus)!;
}

export function runTrial(
  corpus: Corpus,
  { template, settings, fold = { index: 0, count: DEVELOPMENT_FOLDS }, share = 1 }: Trial,
): TrialResult {
  const count = sequenceCount(corpus);
  if (count < fold.count) {
    throw new InputError(
      'data',
      t`this needs at least ${fold.count} sentences, and the training data has ${counted(count, 'sentence')}`,
    );
  }
  const { train, test } = partsOf(corpus, settings.seed, fold, share);
  const labels = labelsOf(corpus);
  const training = new Training({
    train,
    test,
    labels,
    templates: parseTemplates(template),
    settings: { ...settings, model: 'crf', algorithm: 'fast' },
  });
  while (!training.stop) finish(training.step());
  const { weights } = training.model;
  let nonZero = 0;
  for (let k = 0; k < weights.length; k++) if (weights[k] !== 0) nonZero++;
  const { measure, value } = headline(score(labellingOf(test, labels, training.decode('test')!)));
  return {
    measure,
    score: value,
    loss: training.testLoss() / test.lines.length,
    trainLoss: training.latest!.loss / train.lines.length,
    sentences: sequenceCount(train),
    weights: weights.length,
    nonZero,
  };
}
