import { argmax, range } from '../arrays';
import { detectScheme, forEachTransition, isLegal, type Scheme, whyNoSpans } from '../labels/scheme';
import { findSpans, type SpanMode } from './spans';

/** Gold and predicted labels, as indices into `labels`. */
export interface Labelling {
  labels: string[];
  gold: Int32Array;
  predicted: Int32Array;
  sequenceStarts: Int32Array;
}

export interface SpanScore {
  type: string;
  gold: number;
  found: number;
  correct: number;
  precision: number;
  recall: number;
  f1: number;
}

export interface Metrics {
  tokens: number;
  sentences: number;
  tokenAccuracy: number;
  sentenceAccuracy: number;
  /** What always giving the commonest label would score. */
  baseline: { label: string; tokenAccuracy: number; sentenceAccuracy: number };
  unseen?: { tokens: number; accuracy: number };
  /** Why `spans` is absent. */
  withoutSpans?: string;
  /** `illegal` counts the predicted transitions that the scheme forbids. */
  spans?: { scheme: Scheme['name']; illegal: number } & Record<
    SpanMode,
    { all: SpanScore; byType: SpanScore[] }
  >;
}

/** What the training data adds: its commonest label, and which test tokens it lacks. */
export interface Background {
  majority: string;
  isUnseen: Uint8Array;
}

export const schemeOf = ({ labels, gold, sequenceStarts }: Labelling): Scheme | undefined =>
  detectScheme(labels, { labels: gold, sequenceStarts });

const ratio = (part: number, whole: number) => (whole === 0 ? 0 : part / whole);
export const f1Of = (correct: number, gold: number, found: number): number =>
  ratio(2 * correct, gold + found);

function spanScore(type: string, [gold, found, correct]: number[]): SpanScore {
  return {
    type,
    gold,
    found,
    correct,
    precision: ratio(correct, found),
    recall: ratio(correct, gold),
    f1: f1Of(correct, gold, found),
  };
}

/** Visits each gold span (column 0), each predicted one (1) and each that is both (2), at its first token. */
export function tallySpans(
  { gold, predicted, sequenceStarts }: Labelling,
  scheme: Scheme,
  mode: SpanMode,
  tally: (column: number, type: string, token: number) => void,
): void {
  const [goldEnds, foundEnds] = [gold, predicted].map((labels) =>
    findSpans(labels, sequenceStarts, scheme, mode),
  );
  for (let token = 0; token < gold.length; token++) {
    const [goldType, foundType] = [scheme.tags[gold[token]].type, scheme.tags[predicted[token]].type];
    if (goldEnds[token]) tally(0, goldType, token);
    if (foundEnds[token]) tally(1, foundType, token);
    if (goldEnds[token] && goldEnds[token] === foundEnds[token] && goldType === foundType)
      tally(2, goldType, token);
  }
}

function scoreSpans(labelling: Labelling, scheme: Scheme, mode: SpanMode) {
  const all = [0, 0, 0];
  const byType = new Map<string, number[]>();
  tallySpans(labelling, scheme, mode, (column, type) => {
    all[column]++;
    (byType.get(type) ?? byType.set(type, [0, 0, 0]).get(type)!)[column]++;
  });
  const types = [...byType].map(([type, counts]) => spanScore(type, counts));
  return {
    all: spanScore('all', all),
    byType: types.toSorted((a, b) => b.gold - a.gold || b.found - a.found),
  };
}

function countIllegal({ predicted, sequenceStarts }: Labelling, scheme: Scheme): number {
  let count = 0;
  forEachTransition(
    predicted,
    sequenceStarts,
    (previous, label) => (count += +!isLegal(scheme, previous, label)),
  );
  return count;
}

export function commonest(labels: Int32Array, labelCount: number): number {
  const counts = new Int32Array(labelCount);
  for (const label of labels) counts[label]++;
  return argmax(counts);
}

export function score(labelling: Labelling, background?: Background): Metrics {
  const { labels, gold, predicted, sequenceStarts } = labelling;
  const scheme = schemeOf(labelling);
  // B_P and B-P are one label.
  const spellings = labels.map((label) => (scheme ? label.replace(/^(.)_/, '$1-') : label));
  const meaning = spellings.map((spelling) => spellings.indexOf(spelling));
  const sentences = sequenceStarts.length - 1;
  const accuracies = (labelAt: (token: number) => number) => {
    const wrong = gold.map((label, token) => +(meaning[label] !== meaning[labelAt(token)]));
    const wrongSentences = range(sentences).filter((s) =>
      wrong.subarray(sequenceStarts[s], sequenceStarts[s + 1]).includes(1),
    );
    return {
      wrong,
      tokenAccuracy:
        1 -
        ratio(
          wrong.reduce((sum, one) => sum + one, 0),
          gold.length,
        ),
      sentenceAccuracy: 1 - ratio(wrongSentences.length, sentences),
    };
  };

  const { wrong, ...achieved } = accuracies((token) => predicted[token]);
  const label = background?.majority ?? labels[commonest(gold, labels.length)];
  const majority = labels.indexOf(label);
  const { tokenAccuracy, sentenceAccuracy } = accuracies(() => majority);
  const unseen = background && wrong.filter((_, token) => background.isUnseen[token]);
  return {
    tokens: gold.length,
    sentences,
    ...achieved,
    baseline: { label, tokenAccuracy, sentenceAccuracy },
    unseen: unseen && {
      tokens: unseen.length,
      accuracy: ratio(unseen.filter((one) => !one).length, unseen.length),
    },
    withoutSpans: scheme ? undefined : whyNoSpans(labels),
    spans: scheme && {
      scheme: scheme.name,
      illegal: countIllegal(labelling, scheme),
      lenient: scoreSpans(labelling, scheme, 'lenient'),
      strict: scoreSpans(labelling, scheme, 'strict'),
    },
  };
}

/** The one number to compare models by: lenient span F1, or for plain tags, token accuracy. */
export function headline({ spans, tokenAccuracy }: Metrics): { measure: 'F1' | 'accuracy'; value: number } {
  return spans
    ? { measure: 'F1', value: spans.lenient.all.f1 }
    : { measure: 'accuracy', value: tokenAccuracy };
}

/** The pairs of gold and predicted label that occur, commonest first. */
export function confusions({
  labels,
  gold,
  predicted,
}: Labelling): { gold: number; predicted: number; count: number }[] {
  const counts = new Map<number, number>();
  gold.forEach((label, token) => {
    const pair = label * labels.length + predicted[token];
    counts.set(pair, (counts.get(pair) ?? 0) + 1);
  });
  return [...counts]
    .map(([pair, count]) => ({
      gold: Math.floor(pair / labels.length),
      predicted: pair % labels.length,
      count,
    }))
    .toSorted((a, b) => b.count - a.count);
}
