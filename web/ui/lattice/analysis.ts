// Runs the engine on the chosen sentence. It is small work, so it happens here and answers within a frame.
import { useMemo } from 'react';
import { useShallow } from 'zustand/react/shallow';
import type { Scheme } from '../../engine/labels/scheme';
import { t } from '../../engine/language';
import { constrain, type Constraint } from '../../engine/lattice/constraints';
import {
  type BestPath,
  edgeMarginals,
  forwardBackward,
  type Posterior,
  viterbi,
} from '../../engine/lattice/inference';
import type { Scores } from '../../engine/lattice/scores';
import { IMPOSSIBLE } from '../../engine/model/hand-made';
import type { WeightEdits } from '../../engine/model/model';
import { type Counts, descend, featureCounts, sentenceLoss } from '../../engine/model/sentence-gradient';
import { Tagger } from '../../engine/model/tagger';
import { normaliseLocally } from '../../engine/relatives/memm';
import type { Sentence } from '../../worker/protocol';
import { useRun } from '../training/store';
import { useLattice } from './store';

/** Remembers what `compute` gave for each index. */
export function cached<Value>(compute: (index: number) => Value, most = 512): (index: number) => Value {
  const values = new Map<number, Value>();
  return (index) => {
    if (!values.has(index)) {
      if (values.size >= most) values.clear();
      values.set(index, compute(index));
    }
    return values.get(index)!;
  };
}

export class Analysis {
  readonly labels: string[];
  readonly tokens: string[];
  readonly length: number;
  readonly labelCount: number;
  /** Only if the model has every gold label. */
  readonly gold?: Int32Array;
  readonly posterior: Posterior;
  readonly best: BestPath;
  /** The same sentence with nothing pinned, banned or forbidden. */
  readonly free: Analysis;
  readonly edgeMarginals: (position: number) => Float64Array;
  private knownCounts?: Counts;

  constructor(
    readonly sentence: Sentence,
    /** The sentence's weights, edits included. */
    readonly weights: Float32Array,
    readonly scoresWith: (weights: Float32Array) => Scores,
    readonly scores = scoresWith(weights),
    free?: Analysis,
  ) {
    this.labels = sentence.labels;
    this.tokens = sentence.rows.map(([token]) => token);
    this.length = scores.length;
    this.labelCount = scores.labelCount;
    this.gold = sentence.gold?.includes(-1) ? undefined : sentence.gold;
    this.posterior = forwardBackward(scores);
    this.best = viterbi(scores);
    this.free = free ?? this;
    this.edgeMarginals = cached((position) => edgeMarginals(scores, this.posterior, position), 64);
  }

  get isPossible(): boolean {
    return this.best.score > -Infinity;
  }

  /** Why the gradient cannot be shown as expected minus observed counts, if it cannot. */
  get withoutGradient(): string | undefined {
    const { kind, gold, rows, labels } = this.sentence;
    if (kind === 'hmm') return t`An HMM is trained by counting, not by a gradient.`;
    if (kind === 'memm' || kind === 'memm3')
      return t`A MEMM's gradient takes the gold label before each token as given, so it does not come from this lattice.`;
    if (!gold)
      return t`The gradient needs gold labels. Choose a labelled sentence, or type each token with its label, as in ${[...rows[0], labels[0]].join('/')}.`;
    return this.gold
      ? undefined
      : t`The model lacks the gold label “${rows[gold.indexOf(-1)].at(-1)!}”, so this sentence has no gradient.`;
  }

  marginal(position: number, label: number): number {
    return this.posterior.marginals[position * this.labelCount + label];
  }

  given(constraints: Constraint[], scheme?: Scheme): Analysis {
    const scores = constrain(this.scores, constraints, scheme);
    return scores === this.scores
      ? this
      : new Analysis(this.sentence, this.weights, this.scoresWith, scores, this);
  }

  // The rest needs gold labels.

  get loss(): number {
    return sentenceLoss(this.scores, this.gold!, this.posterior.logZ);
  }

  get counts(): Counts {
    return (this.knownCounts ??= featureCounts(this.sentence, this.scores, this.posterior, this.gold!));
  }

  afterUpdate(rate: number): Analysis {
    return new Analysis(this.sentence, descend(this.weights, this.counts, rate), this.scoresWith);
  }
}

function scorerOf(sentence: Sentence): Analysis['scoresWith'] {
  const { fixedScores } = sentence;
  if (fixedScores) return () => fixedScores;
  const tagger = new Tagger(sentence.table, sentence.labels.length, sentence.weights);
  return (weights: Float32Array) => {
    tagger.weights.set(weights);
    const scores = sentence.kind === 'memm' ? normaliseLocally(tagger.scores(0)) : tagger.scores(0);
    const ruledOut = (score: number) => (score < IMPOSSIBLE / 2 ? -Infinity : score);
    return { ...scores, node: scores.node.map(ruledOut), edges: scores.edges.map(ruledOut) };
  };
}

/** The sentence under the edited weights, with nothing pinned, banned or forbidden. */
export function analysisOf(
  sentence: Sentence,
  edits: WeightEdits,
  scoresWith = scorerOf(sentence),
): Analysis {
  const weights =
    edits.size === 0
      ? sentence.weights
      : sentence.weights.map((weight, k) => edits.get(sentence.modelIndices[k]) ?? weight);
  return new Analysis(sentence, weights, scoresWith);
}

export function useAnalysis(sentence: Sentence): Analysis {
  const { edits, constraints, legalOnly } = useLattice(
    useShallow(({ edits, constraints, legalOnly }) => ({ edits, constraints, legalOnly })),
  );
  const scheme = useRun(({ model }) =>
    legalOnly && model?.id === sentence.modelId && model.kind !== 'memm3' ? model.scheme : undefined,
  );
  const scoresWith = useMemo(() => scorerOf(sentence), [sentence]);
  const free = useMemo(() => analysisOf(sentence, edits, scoresWith), [sentence, edits, scoresWith]);
  return useMemo(() => free.given(constraints, scheme), [free, constraints, scheme]);
}
