import { type Corpus, tokenCount } from '../engine/data/corpus';
import { attempt, type Outcome } from '../engine/errors';
import { parseTemplates } from '../engine/features/template';
import type { AnyModel } from '../engine/model/any-model';
import { writeModel } from '../engine/model/container';
import { buildHandMadeModel, type HandMadeModel } from '../engine/model/hand-made';
import { type WeightEdits, withEdits } from '../engine/model/model';
import { readModel } from '../engine/model/read';
import { taggedText } from '../engine/model/tagged-text';
import { checkTaggable } from '../engine/model/tagger';
import { writeTextModel } from '../engine/model/text-format';
import { summariseWeights, topFeatures, transitionMatrix } from '../engine/model/weights';
import { seededRandom } from '../engine/random';
import { sampleSequences } from '../engine/relatives/hmm';
import { Checkpoints } from '../engine/training/checkpoints';
import { checkTestColumns } from '../engine/training/prepare';
import { usesTemplates } from '../engine/training/settings';
import { startTraining } from '../engine/training/start';
import { type Datasets, readDatasets } from './datasets';
import { LoadedModel } from './loaded-model';
import type { Inputs, ModelInfo, Pace, Part, RunUpdate, Sentence, SentenceChoice } from './protocol';
import { Run } from './run';

/** Everything that the page can ask of the worker. A request that fails leaves the last model in place. */
export class Session {
  private loaded?: LoadedModel;
  private run?: Run;
  // From the clock, so that ids stay distinct after a restart.
  private nextId = Date.now();
  private onUpdate: (update: RunUpdate) => void = () => {};

  listen(onUpdate: (update: RunUpdate) => void): void {
    this.onUpdate = onUpdate;
  }

  /** Answers once the run is set up. Its progress follows as updates. */
  train(inputs: Inputs, pace: Pace): Outcome<ModelInfo> {
    return attempt(() => {
      const started = performance.now();
      const data = readDatasets(inputs, checkTestColumns);
      const job = {
        ...data,
        text: JSON.stringify([inputs.reading, inputs.split]) + inputs.data,
        templates: usesTemplates(inputs.settings.model) ? parseTemplates(inputs.template) : [],
        settings: inputs.settings,
      };
      const training = startTraining(job);
      const loaded = this.load('trained', training.model, data);
      const history = (loaded.history = {
        latest: 0,
        checkpoints: new Checkpoints(training.model.weightCount),
      });
      const run = new Run(
        training,
        job,
        history.checkpoints,
        pace,
        (performance.now() - started) / 1000,
        (update) => {
          history.latest = training.latest?.iteration ?? 0;
          this.onUpdate({ ...update, modelId: loaded.info.id });
        },
      );
      this.run = run;
      // After the answer, which the page must have before any update.
      setTimeout(() => this.complete(run, loaded).catch(reportError));
      return loaded.info;
    });
  }

  setPace(pace: Partial<Pace>): void {
    this.run?.setPace(pace);
  }

  step(): void {
    this.run?.stepOnce();
  }

  cancel(): void {
    this.run?.cancel();
  }

  async openModel(file: Blob, encoding: string, inputs: Inputs): Promise<Outcome<ModelInfo>> {
    const bytes = new Uint8Array(await file.arrayBuffer());
    return attempt(() => this.open(readModel(bytes, encoding), inputs));
  }

  openHandMade(model: HandMadeModel): Outcome<ModelInfo> {
    return attempt(() => this.load('opened', buildHandMadeModel(model), {}).info);
  }

  async modelFile(format: 'binary' | 'text', edits: WeightEdits): Promise<Blob> {
    return this.reading(({ model }) => {
      const edited = withEdits(model, edits);
      return new Blob([
        ...(format === 'text' && edited.kind === 'crf' ? writeTextModel(edited) : writeModel(edited)),
      ] as BlobPart[]);
    });
  }

  sentence(choice: SentenceChoice, iteration?: number): Promise<Outcome<Sentence>> {
    return this.reading((loaded) => attempt(() => loaded.sentence(choice, iteration)));
  }

  locate(text: 'data' | 'test', line: number, offset: number) {
    return this.loaded?.locate(text, line, offset);
  }

  evaluate(id: number, part: Part, edits: WeightEdits) {
    return this.about(id, (loaded) => loaded.judge(part, edits).report());
  }

  mistakes(
    id: number,
    part: Part,
    edits: WeightEdits,
    count: number,
    only?: { gold: number; predicted: number },
  ) {
    return this.about(id, (loaded) => loaded.judge(part, edits).mistakes(count, only));
  }

  weights(id: number, edits: WeightEdits) {
    return this.about(id, (loaded) => {
      const model = withEdits(loaded.model, edits);
      return { ...summariseWeights(model), transitions: transitionMatrix(model) };
    });
  }

  topFeatures(id: number, edits: WeightEdits, label: number | undefined, search: string, count: number) {
    return this.about(id, ({ model }) => topFeatures(withEdits(model, edits), label, search, count));
  }

  tag(id: number, edits: WeightEdits, what: Part | { raw: string }, verbosity: number) {
    return this.about(
      id,
      (loaded) =>
        new Blob([
          ...taggedText(withEdits(loaded.model, edits), loaded.toTag(what), {
            verbosity,
            pathCount: 0,
            scale: 1,
          }),
        ]),
    );
  }

  sample(id: number, edits: WeightEdits, count: number, seed: number) {
    return this.about(id, ({ model }) =>
      model.kind === 'hmm' ? sampleSequences(withEdits(model, edits), count, seededRandom(seed)) : [],
    );
  }

  /** A question about one model. Nothing comes back if another has taken its place. */
  private about<Value>(
    id: number,
    read: (loaded: LoadedModel) => Value,
  ): Promise<Outcome<Value> | undefined> {
    return this.reading((loaded) => (loaded.info.id === id ? attempt(() => read(loaded)) : undefined));
  }

  /** Reads the model at a moment when its weights are those of a whole iteration. */
  private async reading<Result>(read: (loaded: LoadedModel) => Result): Promise<Result> {
    for (let waited; waited !== this.run?.betweenSteps;) await (waited = this.run?.betweenSteps);
    if (!this.loaded) throw new Error('There is no model');
    return read(this.loaded);
  }

  private async complete(run: Run, loaded: LoadedModel): Promise<void> {
    await run.complete();
    if (this.run !== run) return;
    // A copy of the weights lets the optimiser's memory go.
    loaded.model = { ...loaded.model, weights: loaded.model.weights.slice() };
    this.run = undefined;
  }

  // The page's data comes along where the model can tag it.
  private open(model: AnyModel, inputs: Inputs): ModelInfo {
    const read = attempt(() => readDatasets(inputs, (_, test) => checkTaggable(model, test, 'test')));
    const data: Partial<Datasets> = read.problem ? {} : read.value;
    const fitting = (corpus?: Corpus) =>
      corpus && tokenCount(corpus) > 0 && corpus.columnCount >= model.columnCount ? corpus : undefined;
    return this.load('opened', model, { ...data, train: fitting(data.train), test: fitting(data.test) }).info;
  }

  private load(origin: ModelInfo['origin'], model: AnyModel, data: Partial<Datasets>): LoadedModel {
    this.run?.abandon();
    this.run = undefined;
    return (this.loaded = new LoadedModel(this.nextId++, origin, model, data));
  }
}
