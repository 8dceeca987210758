import { range } from '../arrays';
import { type Corpus, tokenCount } from '../data/corpus';
import { toBytes } from '../data/strings';
import { padded } from '../kernels/records';
import { layerSize } from '../relatives/crf-layer';

export interface BiLstmModel {
  kind: 'bilstm' | 'bilstm-crf';
  labels: string[];
  columnCount: number;
  /** For each column, its known cells. Embedding 0 is for any other, so cell k has embedding k + 1. */
  vocabularies: string[][];
  hidden: number;
  weights: Float32Array;
  weightCount: number;
}

/** The width of each column's embedding. */
export const EMBEDDING = 32;

export type Shape = ReturnType<typeof shapeOf>;

/** Where each part lies in the weights: transitions (zero without a CRF), both LSTMs, the output layer, embeddings. */
export function shapeOf({
  labels,
  vocabularies,
  hidden,
}: Pick<BiLstmModel, 'labels' | 'vocabularies' | 'hidden'>) {
  const inputs = EMBEDDING * vocabularies.length;
  const [rowWidth, topWidth, outputWidth] = [inputs + hidden + 4, 2 * hidden + 4, padded(labels.length)];
  let size = layerSize(labels.length);
  const take = (count: number) => (size += count) - count;
  const lstms = range(2).map(() => take(rowWidth * 4 * hidden));
  const output = take(topWidth * outputWidth);
  const embeddings = vocabularies.map(({ length }) => take((length + 1) * EMBEDDING));
  return { inputs, hidden, rowWidth, topWidth, outputWidth, lstms, output, embeddings, size };
}

/** For each token and column, the first weight of its embedding. */
export function embeddingsOf(corpus: Corpus, vocabularies: string[][], { embeddings }: Shape): Int32Array {
  const columns = vocabularies.length;
  const rows = new Int32Array(tokenCount(corpus) * columns);
  vocabularies.forEach((vocabulary, column) => {
    const numbers = new Int32Array(corpus.cells.size + 1);
    vocabulary.forEach((cell, k) => (numbers[corpus.cells.find(toBytes(cell)) + 1] = k + 1));
    for (let token = 0; token < tokenCount(corpus); token++) {
      rows[token * columns + column] =
        embeddings[column] + EMBEDDING * numbers[corpus.cellIds[token * corpus.columnCount + column] + 1];
    }
  });
  return rows;
}
