import { parseColumns } from '../data/columns';
import { type Corpus, goldLabels, labelsOf, selectColumns, tokenCount } from '../data/corpus';
import { numberWords } from '../data/duplicates';
import { InputError } from '../errors';
import { t } from '../language';
import { type Background, commonest, type Labelling } from './score';

/** The model's labels keep their numbers; gold labels that it lacks come after them. */
export function labellingOf(corpus: Corpus, modelLabels: string[], predicted: Int32Array): Labelling {
  const labels = [...new Set([...modelLabels, ...labelsOf(corpus)])];
  return { labels, gold: goldLabels(corpus, labels), predicted, sequenceStarts: corpus.sequenceStarts };
}

export function backgroundOf(train: Corpus, test: Corpus): Background {
  const labels = labelsOf(train);
  const [trainWords, testWords] = numberWords([train, test]);
  // Words are numbered in order of first sight, so the training data's come first.
  const lastSeen = trainWords.reduce((most, word) => Math.max(most, word), -1);
  return {
    majority: labels[commonest(goldLabels(train, labels), labels.length)],
    isUnseen: Uint8Array.from(testWords, (word) => +(word > lastSeen)),
  };
}

/** Tagged output: the gold label, then the predicted one, last in each row. Of an n-best list, the best counts. */
export function readTagged(text: string): { corpus: Corpus; labelling: Labelling } {
  const plain = /^# (?:\d+ )?\d\.\d{6}\r?$/m.test(text.slice(0, 100))
    ? text
        .replace(/^# [1-9]\d* \d\.\d{6}\r?\n(?:.+\r?\n?)*/gm, (block) => block.replace(/.+/g, ''))
        .replace(/^# (?:0 )?\d\.\d{6}$|\/\d\.\d{6}(?:\t.*)?$/gm, '')
    : text;
  const corpus = parseColumns(plain, 'test');
  if (tokenCount(corpus) === 0) throw new InputError('test', t`the data is empty`);
  if (corpus.columnCount < 2)
    throw new InputError(
      'test',
      t`a row must end with the gold label and the predicted one`,
      corpus.lines[0],
    );
  const withGold = selectColumns(corpus, [0, corpus.columnCount - 2]);
  const labels = labelsOf(corpus);
  const labelling = labellingOf(withGold, labels, goldLabels(corpus, labels));
  if (
    labelling.labels.length > 2 * labels.length + 20 &&
    !labelling.gold.some((label, token) => label === labelling.predicted[token])
  ) {
    throw new InputError(
      'test',
      t`the column before the predictions holds no gold labels; tag labelled data`,
    );
  }
  return { corpus: withGold, labelling };
}
