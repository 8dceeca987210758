import { seededRandom } from '../random';
import { f1Of, type Labelling, schemeOf, tallySpans } from './score';

const RESAMPLES = 1000;

/** For each sentence: gold, found and correct spans, or for plain tags, tokens. Their F1 is then accuracy. */
function countsBySentence(labelling: Labelling): Int32Array {
  const { gold, predicted, sequenceStarts } = labelling;
  const counts = new Int32Array(3 * (sequenceStarts.length - 1));
  let sentence = 0;
  const tally = (column: number, _: string, token: number) => {
    while (sequenceStarts[sentence + 1] <= token) sentence++;
    counts[3 * sentence + column]++;
  };
  const scheme = schemeOf(labelling);
  if (scheme) tallySpans(labelling, scheme, 'lenient', tally);
  else
    gold.forEach((label, token) =>
      (label === predicted[token] ? [0, 1, 2] : [0, 1]).forEach((column) => tally(column, '', token)),
    );
  return counts;
}

/**
 * The second labelling's headline score minus the first's, and its 95% interval when the same sentences are
 * drawn again, with replacement, for both.
 */
export function pairedBootstrap(
  first: Labelling,
  second: Labelling,
  seed = 1,
): { difference: number; low: number; high: number } {
  const [before, after] = [first, second].map(countsBySentence);
  const sentences = before.length / 3;
  const differenceOver = (pick: (k: number) => number) => {
    const sums = new Float64Array(6);
    for (let k = 0; k < sentences; k++) {
      const at = 3 * pick(k);
      for (let column = 0; column < 3; column++) {
        sums[column] += before[at + column];
        sums[3 + column] += after[at + column];
      }
    }
    return f1Of(sums[5], sums[3], sums[4]) - f1Of(sums[2], sums[0], sums[1]);
  };
  const random = seededRandom(seed);
  const resampled = Float64Array.from({ length: RESAMPLES }, () =>
    differenceOver(() => Math.floor(random() * sentences)),
  ).toSorted();
  return {
    difference: differenceOver((k) => k),
    low: resampled[0.025 * RESAMPLES],
    high: resampled[0.975 * RESAMPLES - 1],
  };
}
