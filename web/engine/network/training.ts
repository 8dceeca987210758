import { indices, range } from '../arrays';
import { type Corpus, sequenceCount, tokenCount } from '../data/corpus';
import { MemoryPlan, type Workspace } from '../kernels/workspace';
import { type Random, seededRandom, shuffle } from '../random';
import { asPart, type Work } from '../training/optimiser';
import { allocateWithin, checkedLabels, type Job } from '../training/prepare';
import { type Advance, Trainer } from '../training/trainer';
import { NetworkLoss, placeNetworkLoss } from './loss';
import { type BiLstmModel, EMBEDDING, embeddingsOf, type Shape, shapeOf } from './shape';

const RATE = 0.01;
const BATCH_TOKENS = 200;
const DROPOUT = 0.3;
// A cell seen c times is read as unknown with probability 0.5 / c, which teaches the unknown embedding.
const FORGETTING = 0.5;
const MASK_POOL = 65536;
const SLICE_TOKENS = 2000;
const BLOW_UP = 10;

function vocabulariesOf({ cells, cellIds, columnCount }: Corpus): string[][] {
  return range(columnCount - 1).map((column) =>
    Array.from(new Set(cellIds.filter((_, k) => k % columnCount === column)), (id) => cells.text(id)),
  );
}

/** Adam on small batches, its rate falling to zero over a fixed number of epochs. An iteration is an epoch. */
export class BiLstmTraining extends Trainer {
  readonly model: BiLstmModel;
  private readonly shape: Shape;
  private readonly workspace: Workspace;
  private readonly loss: NetworkLoss;
  private readonly address: Record<'weights' | 'gradient' | 'mean' | 'square' | 'masks', number>;
  private readonly embeddings: Int32Array;
  /** How often each embedding is used, by its first weight over EMBEDDING. */
  private readonly uses: Int32Array;
  private readonly random: Random;
  private readonly epochs: number;
  private tokensSeen = 0;
  private updates = 0;
  private lossAtStart?: number;

  constructor(job: Job) {
    super(job);
    const { train, settings } = job;
    const design = {
      labels: checkedLabels(train),
      vocabularies: vocabulariesOf(train),
      hidden: settings.hidden,
    };
    const shape = (this.shape = shapeOf(design));
    const plan = new MemoryPlan();
    const layout = placeNetworkLoss(plan, train, design.labels, shape, settings.model === 'bilstm-crf');
    const maskCount = MASK_POOL + shape.inputs + 2 * shape.hidden;
    this.address = {
      ...layout,
      mean: plan.reserve(shape.size, 4),
      square: plan.reserve(shape.size, 4),
      masks: plan.reserve(maskCount, 4),
    };
    const workspace = (this.workspace = allocateWithin(plan, design.labels));
    const weights = workspace.floats(layout.weights, shape.size);
    this.model = {
      ...design,
      kind: settings.model as BiLstmModel['kind'],
      columnCount: train.columnCount - 1,
      weights,
      weightCount: shape.size,
    };
    this.loss = new NetworkLoss(workspace, layout, shape);

    const random = (this.random = seededRandom(settings.seed));
    initialise(weights, shape, random);
    workspace
      .floats(this.address.masks, maskCount)
      .forEach((_, k, masks) => (masks[k] = random() < DROPOUT ? 0 : 1 / (1 - DROPOUT)));
    this.embeddings = embeddingsOf(train, design.vocabularies, shape);
    this.uses = new Int32Array(Math.ceil(shape.size / EMBEDDING));
    for (const row of this.embeddings) this.uses[Math.floor(row / EMBEDDING)]++;
    // Small data needs more passes to make enough updates.
    const tokens = tokenCount(train);
    this.epochs = settings.epochs || Math.round(Math.min(60, Math.max(6, 1400 / Math.sqrt(tokens))));
  }

  protected *advance(): Work<Advance> {
    const { latest } = this;
    const gradientNorm = latest ? yield* asPart(this.epoch(), 0, 0.75) : 0;
    let loss = 0;
    const { sequenceStarts } = this.job.train;
    for (let s = 0, tokens = 0; s + 1 < sequenceStarts.length; s++) {
      loss += this.loss.loss(s, this.embeddingsOfSequence(s));
      if (sequenceStarts[s] < tokens + 4 * SLICE_TOKENS) continue;
      tokens = sequenceStarts[s];
      yield 0.75 + (0.25 * s) / sequenceStarts.length;
    }
    const epoch = latest ? latest.iteration + 1 : 0;
    const isLast = epoch >= this.epochs;
    this.lossAtStart ??= loss;
    // The rate falls, so a run that is only somewhat above its start may yet recover.
    const hasDiverged = !(loss <= (isLast ? 1 : BLOW_UP) * this.lossAtStart);
    const stop = hasDiverged ? 'diverged' : isLast ? 'epochs' : undefined;
    return { value: { objective: loss, loss, gradientNorm }, stop, passes: 2 * epoch + 1, optimiser: 'Adam' };
  }

  private embeddingsOfSequence(sequence: number): Int32Array {
    const { sequenceStarts } = this.job.train;
    return this.embeddings.subarray(
      sequenceStarts[sequence] * this.model.columnCount,
      sequenceStarts[sequence + 1] * this.model.columnCount,
    );
  }

  /** Returns the root mean square of its batches' gradient norms. */
  private *epoch(): Work<number> {
    const { random, shape, uses } = this;
    const { columnCount } = this.model;
    const order = shuffle(indices(sequenceCount(this.job.train)), random);
    const masks = (length: number) =>
      Int32Array.from({ length }, () => this.address.masks + 4 * Math.floor(random() * MASK_POOL));
    const touched = new Set<number>();
    let [squares, batches, inBatch, inSlice] = [0, 0, 0, 0];
    for (const [k, sequence] of order.entries()) {
      if (inBatch === 0) this.loss.layers.transposeWeights();
      const embeddings = this.embeddingsOfSequence(sequence).map((row, at) =>
        random() * uses[Math.floor(row / EMBEDDING)] < FORGETTING ? shape.embeddings[at % columnCount] : row,
      );
      const length = embeddings.length / columnCount;
      this.loss.addGradient(sequence, embeddings, { inputs: masks(length), outputs: masks(length) });
      for (const row of embeddings) touched.add(row);
      if ((inBatch += length) < BATCH_TOKENS && k < order.length - 1) continue;

      squares += this.update(touched);
      batches++;
      this.tokensSeen += inBatch;
      inSlice += inBatch;
      inBatch = 0;
      touched.clear();
      if (inSlice < SLICE_TOKENS) continue;
      inSlice = 0;
      yield k / order.length;
      if (this.isCancelled) break;
    }
    return Math.sqrt(squares / batches);
  }

  /** Adam on the layers and on just the embeddings that the batch used. Returns the gradient's squared norm. */
  private update(embeddings: Set<number>): number {
    const { kernels } = this.workspace;
    const { weights, gradient, mean, square } = this.address;
    const left = 1 - this.tokensSeen / (this.epochs * tokenCount(this.job.train));
    const t = ++this.updates;
    const rate = ((this.job.settings.rate || RATE) * left * Math.sqrt(1 - 0.999 ** t)) / (1 - 0.9 ** t);
    let squares = 0;
    const step = (first: number, count: number) => {
      const at = 4 * first;
      squares += kernels.dot(gradient + at, gradient + at, count);
      kernels.adam(weights + at, gradient + at, mean + at, square + at, count, rate);
    };
    step(0, this.shape.embeddings[0]);
    for (const row of embeddings) step(row, EMBEDDING);
    return squares;
  }
}

function initialise(
  weights: Float32Array,
  { lstms, output, embeddings, inputs, hidden, rowWidth, topWidth, outputWidth, size }: Shape,
  random: Random,
): void {
  const fill = (first: number, count: number, limit: number) => {
    for (let k = first; k < first + count; k++) weights[k] = limit * (2 * random() - 1);
  };
  for (const lstm of lstms) {
    const biases = lstm + (inputs + hidden) * 4 * hidden;
    fill(lstm, biases - lstm, 1 / Math.sqrt(rowWidth));
    // The forget gates start open.
    weights.fill(1, biases + hidden, biases + 2 * hidden);
  }
  fill(output, 2 * hidden * outputWidth, 1 / Math.sqrt(topWidth));
  fill(embeddings[0], size - embeddings[0], 0.2);
}
