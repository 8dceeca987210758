// Different models, side by side on the same data.
import { range } from '../arrays';
import { type Corpus, goldLabels, rowsOf, selectSequences, sequenceCount } from '../data/corpus';
import { labellingOf } from '../metrics/labelling';
import { score } from '../metrics/score';
import { type AnyModel, taggerFor } from '../model/any-model';
import { localNormalisers } from '../relatives/memm';
import { finish } from '../training/optimiser';
import type { Job } from '../training/prepare';
import { startTraining } from '../training/start';

const SEARCHED_SENTENCES = 200;

/** Scores are on the test data, or without any, on the training data. */
export function fitModel(job: Job) {
  const started = performance.now();
  const training = startTraining(job);
  while (!training.stop) finish(training.step());
  const trained = performance.now();
  const model: AnyModel = { ...training.model, weights: training.model.weights.slice() };
  const corpus = job.test ?? job.train;
  const labelling = labellingOf(corpus, model.labels, taggerFor(model, corpus).decode());
  const tagSeconds = (performance.now() - trained) / 1000;

  const { tokenAccuracy, spans } = score(labelling);
  const summary = {
    accuracy: tokenAccuracy,
    f1: spans?.lenient.all.f1,
    illegal: spans?.illegal,
    weights: model.weightCount,
    trainSeconds: (trained - started) / 1000,
    tagSeconds,
  };
  return { model, summary };
}

export function peekAt(models: AnyModel[], corpus: Corpus, wanted?: number) {
  const index = wanted ?? firstDisagreement(models, corpus);
  const sentence = selectSequences(corpus, [index]);
  return {
    index,
    count: sequenceCount(corpus),
    rows: rowsOf(sentence, 0),
    views: models.map((model) => {
      const tagger = taggerFor(model, sentence);
      const normalisers =
        model.kind === 'memm'
          ? localNormalisers(taggerFor({ ...model, kind: 'crf' }, sentence).scores(0))
          : undefined;
      return {
        kind: model.kind,
        labels: model.labels,
        gold: goldLabels(sentence, model.labels),
        path: tagger.bestPath(0),
        marginals: tagger.rank(0, 0).marginals,
        normalisers,
      };
    }),
  };
}

function firstDisagreement(models: AnyModel[], corpus: Corpus): number {
  const searched = range(Math.min(SEARCHED_SENTENCES, sequenceCount(corpus)));
  const start = selectSequences(corpus, searched);
  const taggers = models.map((model) => taggerFor(model, start));
  return searched.find((s) => new Set(taggers.map((tagger) => tagger.bestPath(s).join())).size > 1) ?? 0;
}
