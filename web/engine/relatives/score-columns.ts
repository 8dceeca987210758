import type { Corpus } from '../data/corpus';
import { InputError, type InputSource } from '../errors';
import { t } from '../language';
import { quoted } from '../wording';

export interface OutsideScoresModel {
  kind: 'scores-crf';
  labels: string[];
  /** The token, then a score a label. */
  columnCount: number;
  /** The transitions, at `previous * L + label`. */
  weights: Float32Array;
  weightCount: number;
}

/** At `token * L + label`. */
export function readScoreColumns(
  { cells, cellIds, columnCount, lines }: Corpus,
  labelCount: number,
  source: InputSource,
): Float32Array {
  return Float32Array.from({ length: lines.length * labelCount }, (_, k) => {
    const [token, column] = [Math.floor(k / labelCount), 1 + (k % labelCount)];
    const text = cells.text(cellIds[token * columnCount + column]);
    const score = text.trim() === '' ? NaN : Number(text);
    if (Math.abs(score) < 1e30) return score;
    throw new InputError(source, t`column ${column} should be a score, but is ${quoted(text)}`, lines[token]);
  });
}
