// Things in data that read without error, but are seldom meant.
import { range } from '../arrays';
import { detectScheme, forEachTransition, isLegal, type Scheme } from '../labels/scheme';
import { t } from '../language';
import { counted, grouped, quoted } from '../wording';
import { type Corpus, goldLabels, labelsOf, sequenceCount, tokenCount } from './corpus';
import { groupOfEachSequence } from './duplicates';

export interface Warning {
  text: string;
  /** Which text the lines are in. */
  source: 'data' | 'test';
  lines: number[];
}

const MOST_LINES = 200;
const GIANT_SEQUENCE = 1000;

const skeleton = (label: string) =>
  label
    .normalize('NFKC')
    .toUpperCase()
    .replace(/\p{Cf}|\s/gu, '')
    .replace(/[0О]/g, 'O')
    .replace(/[_‐-―−]/g, '-');

export function surveyLabels(corpus: Corpus) {
  const labels = labelsOf(corpus);
  const gold = goldLabels(corpus, labels);
  const counts = labels.map(() => 0);
  for (let token = 0; token < gold.length; token++) counts[gold[token]]++;
  return {
    labels,
    gold,
    counts,
    scheme: detectScheme(labels, { labels: gold, sequenceStarts: corpus.sequenceStarts }),
  };
}

type Survey = ReturnType<typeof surveyLabels>;

function lookAlikes(corpus: Corpus, { labels, gold, counts }: Survey): Warning[] {
  const commonest = new Map<string, number>();
  return range(labels.length)
    .toSorted((a, b) => counts[b] - counts[a])
    .flatMap((label): Warning[] => {
      const twin = commonest.get(skeleton(labels[label]));
      if (twin === undefined) commonest.set(skeleton(labels[label]), label);
      if (twin === undefined || commonest.size > MOST_LINES) return [];
      const text = t`the label ${quoted(labels[label])} (${counted(counts[label], 'token')}) looks like ${quoted(labels[twin])} (${grouped(counts[twin])}), but counts as another`;
      return [
        {
          text,
          source: 'data',
          lines: [...corpus.lines.filter((_, token) => gold[token] === label).subarray(0, MOST_LINES)],
        },
      ];
    });
}

function illegalSequences(
  { lines, sequenceStarts }: Corpus,
  { labels, gold }: Survey,
  scheme: Scheme,
): Warning[] {
  const found: number[] = [];
  let first = '';
  forEachTransition(gold, sequenceStarts, (previous, label, token) => {
    if (isLegal(scheme, previous, label)) return;
    first ||=
      label < 0
        ? t`${labels[previous]} at the end`
        : previous < 0
          ? t`${labels[label]} at the start`
          : t`${labels[label]} after ${labels[previous]}`;
    found.push(lines[token]);
  });
  const text = t`${counted(found.length, 'label')} out of place in ${scheme.name}, such as ${first}`;
  return found.length > 0 ? [{ text, source: 'data', lines: found.slice(0, MOST_LINES) }] : [];
}

function giantSequence(corpus: Corpus): Warning[] {
  const { sequenceStarts, lines } = corpus;
  const length = (s: number) => sequenceStarts[s + 1] - sequenceStarts[s];
  const giant = range(sequenceCount(corpus)).find(
    (s) => length(s) >= GIANT_SEQUENCE && length(s) > tokenCount(corpus) / 2,
  );
  if (giant === undefined) return [];
  return [
    {
      text: t`one sequence has ${counted(length(giant), 'token')}; are the blank lines between sentences missing?`,
      source: 'data',
      lines: [lines[sequenceStarts[giant]]],
    },
  ];
}

// A label that only the first row has is likely a column's name.
function possibleHeader(corpus: Corpus, { labels, gold, counts }: Survey): Warning[] {
  if (counts[gold[0]] > 1 || tokenCount(corpus) < 5 * labels.length) return [];
  return [
    {
      text: t`only the first row has the label ${quoted(labels[gold[0]])}; is it a header?`,
      source: 'data',
      lines: [corpus.lines[0]],
    },
  ];
}

function oneOffLabels(corpus: Corpus, { labels, gold, counts }: Survey): Warning[] {
  const lines = corpus.lines.filter((_, token) => counts[gold[token]] === 1);
  if (lines.length < 10 || lines.length < labels.length / 2) return [];
  const text = t`${grouped(lines.length)} of the ${counted(labels.length, 'label')} occur only once; is this the label column, and are there comment rows?`;
  return [{ text, source: 'data', lines: [...lines.subarray(0, MOST_LINES)] }];
}

export function dataWarnings(corpus: Corpus, survey = surveyLabels(corpus)): Warning[] {
  if (corpus.columnCount < 2 || tokenCount(corpus) === 0) return [];
  const illegal = survey.scheme ? illegalSequences(corpus, survey, survey.scheme) : [];
  return [
    ...possibleHeader(corpus, survey),
    ...lookAlikes(corpus, survey),
    ...oneOffLabels(corpus, survey),
    ...illegal,
    ...giantSequence(corpus),
  ];
}

/** `source` is the text that the test sentences came from. */
export function overlapWarnings(train: Corpus, test: Corpus, source: Warning['source']): Warning[] {
  const [trainGroups, testGroups] = groupOfEachSequence([train, test]);
  const known = new Set(trainGroups);
  const lines = range(testGroups.length)
    .filter((s) => known.has(testGroups[s]))
    .map((s) => test.lines[test.sequenceStarts[s]]);
  const all = counted(testGroups.length, 'test sentence');
  const text =
    lines.length === 1
      ? t`1 of the ${all} is also in the training data, which flatters the scores`
      : t`${grouped(lines.length)} of the ${all} are also in the training data, which flatters the scores`;
  return lines.length > 0 ? [{ text, source, lines: lines.slice(0, MOST_LINES) }] : [];
}
