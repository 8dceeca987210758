// An HMM is a CRF whose weights are log probabilities, so that Z is P(x). It is kept in the same form, and
// shares the CRF's tagger and lattice.
//
// A word that training lacks is scored by its shape and last two letters, or failing that by its shape, as
// words seen only once were. Those lines fire for every word, so each finer line holds only the difference
// from the coarser one, and together they add up to log P(word | label).
import { argmax, range } from '../arrays';
import { corpusOfRows } from '../data/builder';
import { goldLabels, labelsOf, tokenCount } from '../data/corpus';
import { toBytes } from '../data/strings';
import { InputError } from '../errors';
import { applyFeatures, discoverFeatures } from '../features/space';
import type { FeatureTable } from '../features/table';
import { parseTemplates } from '../features/template';
import { capacityFor } from '../kernels/records';
import { MemoryPlan } from '../kernels/workspace';
import { t } from '../language';
import { softmax } from '../lattice/probability';
import { taggerFor } from '../model/any-model';
import type { Model } from '../model/model';
import { Tagger } from '../model/tagger';
import { drawFrom, type Random, seededRandom } from '../random';
import { CrfLoss, placeCrf } from '../training/crf-loss';
import { Plateau, type Work } from '../training/optimiser';
import { allocateWithin, checkedLabels, type Job } from '../training/prepare';
import { type Advance, type Part, Trainer } from '../training/trainer';

const SHAPE = '%t[0,0,"^\\u"]/%t[0,0,"\\d"]';
const ENDS = ['Ustart:%t[-1,0,""]', 'Ustop:%t[1,0,""]', 'B'];
const [WORD, ENDING, SHAPE_LINE] = ['Uword:%x[0,0]', `Uending:${SHAPE}/%M[0,0,".?.?$"]`, `Ushape:${SHAPE}`];
const [START, STOP] = ['Ustart:_B-1', 'Ustop:_B+1'];
// Added to every count of a transition, and spread over the labels for every word.
const SMOOTHING = 0.05;

const offsetOf = ({ strings, offsets }: Model, text: string): number | undefined =>
  offsets[strings.find(toBytes(text))];
const sumOf = (values: ArrayLike<number>) =>
  Array.prototype.reduce.call(values, (sum, value) => sum + value, 0) as number;

export class HmmTraining extends Trainer {
  readonly model: Model;
  private readonly loss: CrfLoss;
  private readonly table: FeatureTable;
  private readonly isSupervised: boolean;
  /** Of the gold labels. Under Baum-Welch those are only a stand-in that the kernels need. */
  private readonly observed: Float32Array;
  private readonly expected: Float32Array;
  /** Each distinct word's first token. */
  private readonly words: number[];
  private readonly plateau: Plateau;
  private penalty = 0;

  constructor(job: Job) {
    super(job);
    const { train, settings } = job;
    this.isSupervised = settings.algorithm !== 'em';
    this.plateau = new Plateau(settings.tolerance);
    const labels = this.isSupervised ? checkedLabels(train) : stateNames(job);
    const templates = parseTemplates(
      [WORD, ...(this.isSupervised ? [ENDING, SHAPE_LINE] : []), ...ENDS].join('\n'),
    );
    const { space, table } = discoverFeatures(train, templates, labels, 1);
    this.table = table;

    const plan = new MemoryPlan();
    const gold = this.isSupervised ? goldLabels(train, labels) : new Int32Array(tokenCount(train));
    const size = space.weightCount;
    const layout = placeCrf(plan, table, gold, capacityFor(labels.length, [table]), size);
    const vectors = { size, weights: plan.reserve(size, 4), gradient: plan.reserve(size, 4), slope: 0 };
    const workspace = allocateWithin(plan, labels);
    this.model = { ...space, kind: 'hmm', columnCount: 1, weights: workspace.floats(vectors.weights, size) };
    this.expected = workspace.floats(vectors.gradient, size);
    this.loss = new CrfLoss(workspace, layout, vectors);
    this.observed = new Float32Array(size);
    this.loss.addObserved(this.observed);
    this.words = [...new Map(range(gold.length).map((token) => [this.rowOf(token, 0), token])).values()];
  }

  protected *advance(): Work<Advance> {
    const { model, observed, expected, latest } = this;
    const random = seededRandom(this.job.settings.seed);
    // Equal counts would leave Baum-Welch's states alike for ever.
    if (!latest) this.estimate(expected.map(() => (this.isSupervised ? 0 : 1 + random())));
    else this.estimate(this.isSupervised ? observed : expected);
    let goldScore = 0;
    for (let k = 0; k < observed.length; k++) goldScore += observed[k] * model.weights[k];
    if (this.isSupervised) {
      return {
        value: { objective: -goldScore, loss: -goldScore, gradientNorm: 0 },
        stop: latest && 'counted',
        passes: 1,
        optimiser: 'counting',
      };
    }

    expected.fill(0);
    let logLikelihood = goldScore;
    for (let sequence = 0; sequence < this.loss.sequenceCount; sequence++) {
      logLikelihood += this.loss.addCounts(sequence, expected.byteOffset, 1, 0);
      if (sequence % 1000 === 999) yield sequence / this.loss.sequenceCount;
    }
    // The smoothing is a prior. With it counted in, the objective can never rise.
    const value = { objective: this.penalty - logLikelihood, loss: -logLikelihood, gradientNorm: 0 };
    return {
      value,
      stop: this.plateau.isReached(value.objective) ? 'levelled' : undefined,
      passes: ++this.loss.passes,
      optimiser: 'Baum-Welch',
    };
  }

  /** Under Baum-Welch it is many-to-one: each state is read as the gold label that it most often falls on. */
  override accuracy(part: Part, stride = 1): number | undefined {
    if (this.isSupervised) return super.accuracy(part, stride);
    const sample = this.sample(part, stride);
    if (!sample || sample.columnCount < 2) return undefined;
    const labels = labelsOf(sample);
    const gold = goldLabels(sample, labels);
    const counts = this.model.labels.map(() => new Int32Array(labels.length));
    taggerFor(this.model, sample)
      .decode()
      .forEach((state, token) => counts[state][gold[token]]++);
    return sumOf(counts.map((row) => row[argmax(row)])) / gold.length;
  }

  /** The first weight of the string that a U line makes at a token. */
  private rowOf(token: number, line: number): number {
    return this.table.nodeFeatures[this.table.nodeStarts[token] + line];
  }

  /** Sets the weights to the smoothed log frequencies of these counts. */
  private estimate(counts: Float32Array): void {
    const { weights, labels } = this.model;
    const L = labels.length;
    const [start, stop, edges] = [START, STOP, 'B'].map((text) => offsetOf(this.model, text));
    this.penalty = 0;
    const normalise = (cells: number[]) => {
      const total = sumOf(cells.map((cell) => counts[cell] + SMOOTHING));
      for (const cell of cells)
        this.penalty -= SMOOTHING * (weights[cell] = Math.log((counts[cell] + SMOOTHING) / total));
    };
    normalise(range(L).map((b) => start! + b));
    for (let a = 0; a < L; a++)
      normalise([stop! + a, ...(edges === undefined ? [] : range(L).map((b) => edges + a * L + b))]);
    if (this.isSupervised) this.estimateEmissions(counts);
    else for (let b = 0; b < L; b++) normalise(this.words.map((token) => this.rowOf(token, 0) + b));
  }

  private estimateEmissions(counts: Float32Array): void {
    const { weights, labels } = this.model;
    const L = labels.length;
    const rowsOfLine = (line: number) =>
      new Map(
        this.words.map((token) => [this.rowOf(token, line), line < 2 ? this.rowOf(token, line + 1) : -1]),
      );
    const lines = [0, 1, 2].map(rowsOfLine);

    // Shapes and endings count as extra words, each seen as often as the once-only words that have it.
    const mass = new Float64Array(weights.length);
    for (const token of this.words) {
      const [word, ...classes] = [0, 1, 2].map((line) => this.rowOf(token, line));
      const row = counts.subarray(word, word + L);
      mass.set(row, word);
      if (sumOf(row) === 1)
        for (const at of classes) mass[at + row.indexOf(1)] += at === classes[0] ? 0.9 : 0.1;
    }
    // Each row is smoothed toward the coarser one above it.
    const totals = new Float64Array(L);
    for (const [rows, strength] of [
      [lines[2], SMOOTHING],
      [lines[1], 1],
      [lines[0], 4 * SMOOTHING],
    ] as const) {
      for (const [row, above] of rows) {
        const aboveTotal = above < 0 ? 1 : sumOf(mass.subarray(above, above + L));
        for (let b = 0; b < L; b++)
          totals[b] += mass[row + b] += strength * (above < 0 ? 1 / L : mass[above + b] / aboveTotal);
      }
    }
    for (const [row, above] of lines.flatMap((rows) => [...rows])) {
      for (let b = 0; b < L; b++)
        weights[row + b] = Math.log(mass[row + b] / (above < 0 ? totals[b] : mass[above + b]));
    }
  }
}

function stateNames({ train, settings }: Job): string[] {
  if (tokenCount(train) === 0) throw new InputError('data', t`the training data is empty`);
  if (!settings.states && train.columnCount < 2)
    throw new InputError('settings', t`the data has no labels, so say how many hidden states to use`);
  const count = settings.states || checkedLabels(train).length;
  return range(count).map((state) => `S${String(state + 1).padStart(String(count).length, '0')}`);
}

const LONGEST_SAMPLE = 200;

/** New sequences of known words, as rows of a word and its label. */
export function sampleSequences(model: Model, count: number, random: Random): string[][][] {
  const { labels, strings, weights } = model;
  const L = labels.length;
  const words = range(strings.size)
    .map((id) => strings.text(id))
    .filter((text) => text.startsWith('Uword:'))
    .map((text) => text.slice('Uword:'.length));
  // In the middle of a sequence, a word's score is just its log probability.
  const lexicon = corpusOfRows([[words[0], ...words, words[0]].map((word) => [word])]);
  const { node } = new Tagger(applyFeatures(model, lexicon), L, weights).scores(0);
  const emissions = range(L).map((b) => softmax(Float64Array.from(words, (_, k) => node[(k + 1) * L + b])));
  const [start, stop, edges] = [START, STOP, 'B'].map((text) => offsetOf(model, text));
  const row = (at?: number) =>
    at === undefined ? Array<number>(L).fill(-Infinity) : [...weights.subarray(at, at + L)];
  const draw = (logs: number[]) => drawFrom(softmax(Float64Array.from(logs)), random);

  return range(count).map(() => {
    const rows: string[][] = [];
    for (let label = draw(row(start)); label < L && rows.length < LONGEST_SAMPLE;) {
      rows.push([words[drawFrom(emissions[label], random)], labels[label]]);
      label = draw([...row(edges === undefined ? edges : edges + label * L), weights[stop! + label]]);
    }
    return rows;
  });
}
