import type { Corpus } from '../engine/data/corpus';
import { backgroundOf, labellingOf } from '../engine/metrics/labelling';
import { contextOf, findMistakes, type Mistake, wordReader } from '../engine/metrics/mistakes';
import { confusions, type Labelling, score } from '../engine/metrics/score';
import { type AnyModel, type SequenceTagger, taggerFor } from '../engine/model/any-model';
import type { Crew } from '../engine/threads/crew';
import { noteTime } from './timings';

/** One model's results on one labelled corpus. */
export class Judge {
  private readonly tagger: SequenceTagger;
  private readonly labelling: Labelling;
  private known?: Mistake[];

  constructor(
    model: AnyModel,
    private readonly corpus: Corpus,
    private readonly train?: Corpus,
    crew?: Crew,
  ) {
    const start = performance.now();
    this.tagger = taggerFor(model, corpus, 1, crew);
    const predicted = this.tagger.decode();
    noteTime('tagging', start);
    this.labelling = labellingOf(corpus, model.labels, predicted);
  }

  report() {
    const { labelling, train, corpus } = this;
    return {
      labels: labelling.labels,
      metrics: score(labelling, train && backgroundOf(train, corpus)),
      confusions: confusions(labelling),
    };
  }

  /** The first `count` mistakes, of all or of one confusion. */
  mistakes(count: number, only?: { gold: number; predicted: number }) {
    const all = (this.known ??= findMistakes(this.tagger, this.labelling));
    const matching = only
      ? all.filter(({ gold, predicted }) => gold === only.gold && predicted === only.predicted)
      : all;
    const wordAt = wordReader(this.corpus);
    return {
      total: matching.length,
      rows: matching.slice(0, count).map((mistake) => ({
        ...mistake,
        ...contextOf(wordAt, this.corpus.sequenceStarts, mistake.sequence, mistake.position),
      })),
    };
  }
}
