import { range } from '../arrays';
import { type Corpus, goldLabels, labelsOf, tokenCount } from '../data/corpus';
import { fingerprint } from '../data/strings';
import { wordReader } from './mistakes';
import type { Labelling } from './score';

/** Test data as a run keeps it: enough to compare predictions on it after the text has changed. */
export interface TestSet {
  /** The same for the same words and labels. */
  id: string;
  /** A token a line. */
  words: string;
  labels: string[];
  gold: Int32Array;
  sequenceStarts: Int32Array;
}

export interface Predictions {
  labels: string[];
  predicted: Int32Array;
}

export function testSetOf(corpus: Corpus): TestSet {
  const labels = labelsOf(corpus);
  const words = range(tokenCount(corpus)).map(wordReader(corpus)).join('\n');
  const [gold, sequenceStarts] = [goldLabels(corpus, labels), corpus.sequenceStarts.slice()];
  return {
    id: [words, `${labels} ${gold} ${sequenceStarts}`].map(fingerprint).join('-'),
    words,
    labels,
    gold,
    sequenceStarts,
  };
}

/** Several runs' predictions on one test set, with their labels numbered alike. */
export function alignedLabellings(
  { labels: goldNames, gold, sequenceStarts }: TestSet,
  runs: Predictions[],
): Labelling[] {
  const labels = [...new Set([...goldNames, ...runs.flatMap((run) => run.labels)])];
  return runs.map((run) => {
    const renumbered = run.labels.map((name) => labels.indexOf(name));
    return { labels, gold, sequenceStarts, predicted: run.predicted.map((label) => renumbered[label]) };
  });
}

/** The tokens that only the second labelling gets right, and those that only the first does. */
export function changedTokens(first: Labelling, second: Labelling): { fixed: number[]; broken: number[] } {
  const onlyRightIn = (right: Labelling, wrong: Labelling) =>
    range(right.gold.length).filter(
      (token) => right.predicted[token] === right.gold[token] && wrong.predicted[token] !== right.gold[token],
    );
  return { fixed: onlyRightIn(second, first), broken: onlyRightIn(first, second) };
}
