import { type Corpus, rowOf } from '../data/corpus';
import type { SequenceTagger } from '../model/any-model';
import type { Labelling } from './score';

export interface Mistake {
  sequence: number;
  position: number;
  gold: number;
  predicted: number;
  /** The marginal of the wrong label. */
  confidence: number;
}

/** Every wrong token, the most confident first. */
export function findMistakes(
  tagger: SequenceTagger,
  { gold, predicted, sequenceStarts }: Labelling,
): Mistake[] {
  const mistakes: Mistake[] = [];
  for (let sequence = 0; sequence + 1 < sequenceStarts.length; sequence++) {
    let marginals: Float64Array | undefined;
    for (
      let token = sequenceStarts[sequence], position = 0;
      token < sequenceStarts[sequence + 1];
      token++, position++
    ) {
      if (gold[token] === predicted[token]) continue;
      marginals ??= tagger.rank(sequence, 0).marginals;
      mistakes.push({
        sequence,
        position,
        gold: gold[token],
        predicted: predicted[token],
        confidence:
          marginals[
            (position * marginals.length) / (sequenceStarts[sequence + 1] - sequenceStarts[sequence]) +
              predicted[token]
          ],
      });
    }
  }
  return mistakes.toSorted((a, b) => b.confidence - a.confidence);
}

export interface Context {
  before: string[];
  word: string;
  after: string[];
}

const NEIGHBOURS = 3;

export function contextOf(
  wordAt: (token: number) => string,
  sequenceStarts: ArrayLike<number>,
  sequence: number,
  position: number,
): Context {
  const token = sequenceStarts[sequence] + position;
  const words = (from: number, to: number) => Array.from({ length: to - from }, (_, k) => wordAt(from + k));
  return {
    before: words(token - Math.min(NEIGHBOURS, position), token),
    word: wordAt(token),
    after: words(token + 1, Math.min(token + 1 + NEIGHBOURS, sequenceStarts[sequence + 1])),
  };
}

/** Each token's first cell. */
export function wordReader(corpus: Corpus): (token: number) => string {
  const words: string[] = [];
  return (token) => (words[corpus.cellIds[token * corpus.columnCount]] ??= rowOf(corpus, token)[0]);
}
