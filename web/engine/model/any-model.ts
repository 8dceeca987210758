// The one interface that every model meets: it turns a sequence into scores, and the lattice does the rest.
import { longestRun } from '../arrays';
import type { Corpus } from '../data/corpus';
import { MemoryPlan } from '../kernels/workspace';
import { bestPaths } from '../lattice/best-paths';
import { forwardBackward, viterbi, viterbiPath } from '../lattice/inference';
import { logPathProbability } from '../lattice/probability';
import { pathScore, type Scores } from '../lattice/scores';
import { Layers, placeLayers } from '../network/layers';
import { type BiLstmModel, embeddingsOf, shapeOf } from '../network/shape';
import { layerScores } from '../relatives/crf-layer';
import { normaliseLocally } from '../relatives/memm';
import { type OutsideScoresModel, readScoreColumns } from '../relatives/score-columns';
import { type PairLattice, TrigramDecoder } from '../relatives/trigram';
import type { Crew } from '../threads/crew';
import { allocateWithin } from '../training/prepare';
import { applyModel } from './apply';
import type { Model } from './model';
import { Tagger } from './tagger';

export type AnyModel = Model | BiLstmModel | OutsideScoresModel;

export const hasFeatures = (model: AnyModel): model is Model => 'templates' in model;

/** A model's view of each sequence of one corpus. */
export class SequenceTagger {
  constructor(
    protected readonly sequenceStarts: Int32Array,
    readonly scores: (sequence: number) => Scores,
    /** Every token's best label, if there is a faster way than a sequence at a time. */
    private readonly decodeAll?: () => Int32Array,
  ) {}

  decode(): Int32Array {
    if (this.decodeAll) return this.decodeAll();
    const { sequenceStarts } = this;
    const labels = new Int32Array(sequenceStarts[sequenceStarts.length - 1]);
    for (let s = 0; s + 1 < sequenceStarts.length; s++) labels.set(this.bestPath(s), sequenceStarts[s]);
    return labels;
  }

  bestPath(sequence: number): Int32Array {
    return viterbiPath(this.scores(sequence));
  }

  /** The marginals, at `position * L + label`, and the `count` best paths. */
  rank(
    sequence: number,
    count: number,
  ): { marginals: Float64Array; paths: { path: Int32Array; logProbability: number }[] } {
    const scores = this.scores(sequence);
    const posterior = forwardBackward(scores);
    const paths = count === 0 ? [] : bestPaths(scores, viterbi(scores), count);
    return {
      marginals: posterior.marginals,
      paths: paths.map((path) => ({ path, logProbability: logPathProbability(scores, posterior, path) })),
    };
  }
}

/** Its `scores` leave out the trigram weights; `pairLattice` has the whole model. */
export class TrigramTagger extends SequenceTagger {
  constructor(
    sequenceStarts: Int32Array,
    scores: (sequence: number) => Scores,
    private readonly decoder: TrigramDecoder,
  ) {
    super(sequenceStarts, scores);
  }

  override bestPath(sequence: number): Int32Array {
    return this.decoder.decode(this.scores(sequence));
  }

  pairLattice(sequence: number, wanted: Int32Array[] = []): PairLattice {
    return this.decoder.pairLattice(this.scores(sequence), [this.bestPath(sequence), ...wanted]);
  }

  override rank(sequence: number, count: number) {
    const marginals = this.decoder.marginals(this.scores(sequence));
    if (count === 0) return { marginals, paths: [] };
    const { scores, labelOf } = this.pairLattice(sequence);
    return {
      marginals,
      paths: bestPaths(scores, viterbi(scores), count).map((states) => ({
        path: states.map((state) => labelOf[state]),
        logProbability: pathScore(scores, states),
      })),
    };
  }
}

/** `scale` multiplies the scores. */
export function taggerFor(model: AnyModel, corpus: Corpus, scale = 1, crew?: Crew): SequenceTagger {
  const { sequenceStarts } = corpus;
  const L = model.labels.length;
  if (!hasFeatures(model)) {
    const rowsOf = model.kind === 'scores-crf' ? outsideRows(corpus, L) : networkRows(model, corpus);
    return new SequenceTagger(sequenceStarts, (s) => {
      const rows = rowsOf(sequenceStarts[s], sequenceStarts[s + 1]);
      return layerScores(
        rows,
        rows.length / (sequenceStarts[s + 1] - sequenceStarts[s]),
        L,
        model.weights,
        scale,
      );
    });
  }
  const { table, weights } = applyModel(model, corpus);
  const tagger = new Tagger(table, L, weights, scale, model.kind === 'crf' ? crew : undefined);
  const scores = (sequence: number) => tagger.scores(sequence);
  if (model.kind === 'memm3')
    return new TrigramTagger(
      sequenceStarts,
      scores,
      new TrigramDecoder(model.weights.subarray(-(L ** 3)), L, scale),
    );
  return model.kind === 'memm'
    ? new SequenceTagger(sequenceStarts, (s) => normaliseLocally(scores(s)))
    : new SequenceTagger(sequenceStarts, scores, () => tagger.decode());
}

type Rows = (firstToken: number, end: number) => Float32Array;

function outsideRows(corpus: Corpus, labelCount: number): Rows {
  const scores = readScoreColumns(corpus, labelCount, 'test');
  return (first, end) => scores.subarray(first * labelCount, end * labelCount);
}

function networkRows(model: BiLstmModel, corpus: Corpus): Rows {
  const [shape, plan, longest] = [shapeOf(model), new MemoryPlan(), longestRun(corpus.sequenceStarts)];
  const [layout, weights, out] = [
    placeLayers(plan, shape, longest),
    plan.place(model.weights),
    plan.reserve(longest * shape.outputWidth, 4),
  ];
  const workspace = allocateWithin(plan, model.labels);
  const layers = new Layers(workspace, layout, shape, weights);
  const embeddings = embeddingsOf(corpus, model.vocabularies, shape);
  return (first, end) => {
    layers.forward(embeddings.subarray(first * model.columnCount, end * model.columnCount), out);
    return workspace.floats(out, (end - first) * shape.outputWidth);
  };
}
