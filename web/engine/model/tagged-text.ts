import { type Corpus, sequenceCount, tokenCount } from '../data/corpus';
import type { Path } from '../lattice/scores';
import type { Crew } from '../threads/crew';
import { type AnyModel, taggerFor } from './any-model';
import { checkTaggable } from './tagger';

export interface TaggingOptions {
  /** 1 adds the path's probability and each label's marginal; 2 adds the marginals of all labels. */
  verbosity: number;
  /** How many paths to list, each under its rank. 0 gives the best with no rank. */
  pathCount: number;
  /** Multiplies every weight. */
  scale: number;
  crew?: Crew;
}

/** The data with its predicted labels, as CRF++ prints it, a path at a time. */
export function* taggedText(
  model: AnyModel,
  corpus: Corpus,
  { verbosity, pathCount, scale, crew }: TaggingOptions,
): Generator<string> {
  if (tokenCount(corpus) === 0) return;
  checkTaggable(model, corpus, 'test');
  const { labels } = model;
  const { cells, cellIds, columnCount, sequenceStarts } = corpus;
  const tagger = taggerFor(model, corpus, scale, crew);
  const cellTexts: string[] = [];

  const print = (sequence: number, path: Path, marginals?: Float64Array): string => {
    let text = '';
    for (let i = 0; i < path.length; i++) {
      const row = (sequenceStarts[sequence] + i) * columnCount;
      for (let k = row; k < row + columnCount; k++)
        text += cellTexts[cellIds[k]] ??= `${cells.text(cellIds[k])}\t`;
      text += labels[path[i]];
      if (marginals && verbosity >= 1) text += `/${marginals[i * labels.length + path[i]].toFixed(6)}`;
      if (marginals && verbosity >= 2) {
        text += labels
          .map((label, b) => `\t${label}/${marginals[i * labels.length + b].toFixed(6)}`)
          .join('');
      }
      text += '\n';
    }
    return `${text}\n`;
  };

  const predicted = verbosity === 0 && pathCount === 0 ? tagger.decode() : undefined;
  for (let sequence = 0; sequence < sequenceCount(corpus); sequence++) {
    if (predicted) {
      yield print(sequence, predicted.subarray(sequenceStarts[sequence], sequenceStarts[sequence + 1]));
      continue;
    }
    const { marginals, paths } = tagger.rank(sequence, Math.max(1, pathCount));
    for (const [rank, { path, logProbability }] of paths.entries()) {
      yield `# ${pathCount > 0 ? `${rank} ` : ''}${Math.exp(logProbability).toFixed(6)}\n${print(sequence, path, marginals)}`;
    }
  }
}
