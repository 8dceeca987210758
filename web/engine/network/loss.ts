import { longestRun } from '../arrays';
import { type Corpus, goldLabels } from '../data/corpus';
import { capacityFor } from '../kernels/records';
import type { MemoryPlan, Workspace } from '../kernels/workspace';
import { layerTable } from '../relatives/crf-layer';
import { placeCrf } from '../training/crf-loss';
import { type Dropout, Layers, placeLayers } from './layers';
import type { Shape } from './shape';

/** One sequence's scores lie after the weights, and their gradients after the gradient. */
export function placeNetworkLoss(
  plan: MemoryPlan,
  corpus: Corpus,
  labels: string[],
  shape: Shape,
  hasCrf: boolean,
) {
  const longest = longestRun(corpus.sequenceStarts);
  const table = layerTable(
    corpus.sequenceStarts,
    (_, position) => shape.size + position * shape.outputWidth,
    hasCrf,
  );
  const withScores = () => plan.reserve(shape.size + longest * shape.outputWidth, 4);
  return {
    crf: placeCrf(plan, table, goldLabels(corpus, labels), capacityFor(labels.length, [table]), shape.size),
    layers: placeLayers(plan, shape, longest),
    weights: withScores(),
    gradient: withScores(),
  };
}

/** The network under a CRF layer. With no transitions, that layer is a softmax at each position. */
export class NetworkLoss {
  readonly layers: Layers;

  constructor(
    private readonly workspace: Workspace,
    private readonly layout: ReturnType<typeof placeNetworkLoss>,
    private readonly shape: Shape,
  ) {
    this.layers = new Layers(workspace, layout.layers, shape, layout.weights);
  }

  loss(sequence: number, embeddings: Int32Array, gradient = 0, dropout?: Dropout): number {
    const { crf, weights } = this.layout;
    this.layers.forward(embeddings, weights + 4 * this.shape.size, dropout);
    return this.workspace.kernels.addCounts(
      crf.marginals[0].address,
      crf.table.address,
      sequence,
      weights,
      gradient,
      1,
      1,
    );
  }

  addGradient(sequence: number, embeddings: Int32Array, dropout?: Dropout): number {
    const { gradient, crf } = this.layout;
    const deltas = gradient + 4 * this.shape.size;
    const { sequenceStarts } = crf.features;
    this.workspace
      .floats(deltas, (sequenceStarts[sequence + 1] - sequenceStarts[sequence]) * this.shape.outputWidth)
      .fill(0);
    const loss = this.loss(sequence, embeddings, gradient, dropout);
    this.layers.backward(embeddings, deltas, gradient, dropout);
    return loss;
  }
}
