import { type Corpus, tokenCount } from '../engine/data/corpus';
import { attempt, type Outcome } from '../engine/errors';
import { loadPatterns } from '../engine/features/patterns';
import { parseTemplates } from '../engine/features/template';
import { type AnyModel, hasFeatures } from '../engine/model/any-model';
import { writeModel } from '../engine/model/container';
import { crfppObstacle } from '../engine/model/crfpp';
import { buildHandMadeModel, type HandMadeModel } from '../engine/model/hand-made';
import { type WeightEdits, withEdits } from '../engine/model/model';
import { findWeights, nameWeights } from '../engine/model/weight-names';
import { readModel } from '../engine/model/read';
import { taggedText } from '../engine/model/tagged-text';
import { checkTaggable } from '../engine/model/tagger';
import { writeTextModel } from '../engine/model/text-format';
import { summariseWeights, topFeatures, transitionMatrix } from '../engine/model/weights';
import { seededRandom } from '../engine/random';
import { sampleSequences } from '../engine/relatives/hmm';
import type { Crew } from '../engine/threads/crew';
import { Checkpoints } from '../engine/training/checkpoints';
import { checkTestColumns } from '../engine/training/prepare';
import { usesTemplates } from '../engine/training/settings';
import { loadForTraining, startTraining } from '../engine/training/start';
import type { Trainer } from '../engine/training/trainer';
import type { WarmStart } from '../engine/training/warm-start';
import { Crews } from './crews';
import { type Datasets, readDatasets } from './datasets';
import { isEditOf } from './edits';
import { LoadedModel } from './loaded-model';
import type { Inputs, ModelInfo, Pace, Part, RunUpdate, Sentence, SentenceChoice } from './protocol';
import { Run } from './run';

/** Everything that the page can ask of the worker. A request that fails leaves the last model in place. */
export class Session {
  private loaded?: LoadedModel;
  private run?: Run;
  /** What the last run leaves for an edit of it. */
  private last?: { inputs: Inputs; data: Datasets; warmStart?: WarmStart };
  private readonly crews = new Crews();
  private commands: Promise<unknown> = Promise.resolve();
  // From the clock, so that ids stay distinct after a restart.
  private nextId = Date.now();
  private onUpdate: (update: RunUpdate) => void = () => {};

  listen(onUpdate: (update: RunUpdate) => void): void {
    this.onUpdate = onUpdate;
  }

  /** Makes threads ready for data of this size. */
  expect(tokens: number): void {
    this.crews.expect(tokens);
  }

  /** Answers once the run is set up. Its progress follows as updates. */
  train(inputs: Inputs, pace: Pace): Promise<Outcome<ModelInfo>> {
    return this.inOrder(async () => {
      await loadForTraining(inputs.template, inputs.settings);
      const started = performance.now();
      const last = this.last && isEditOf(this.last.inputs, inputs) ? this.last : undefined;
      const read = attempt(() => last?.data ?? readDatasets(inputs, checkTestColumns));
      if (read.problem) return read;
      const data = read.value;
      const crew = await this.crews.take(tokenCount(data.train));
      const outcome = attempt(() =>
        startTraining({
          ...data,
          templates: usesTemplates(inputs.settings.model) ? parseTemplates(inputs.template) : [],
          settings: inputs.settings,
          crew,
          // Whoever steps through a run wants to see it from the start.
          warmStart: pace.paused || pace.slow ? undefined : last?.warmStart,
        }),
      );
      if (outcome.problem) {
        this.crews.giveBack(crew);
        return outcome;
      }
      const loaded = this.load('trained', outcome.value.model, data);
      this.last = { inputs, data };
      this.startRun(outcome.value, loaded, inputs, pace, (performance.now() - started) / 1000);
      const { threads, isWarm } = outcome.value;
      return { value: { ...loaded.info, threads, isWarm } };
    });
  }

  setPace(pace: Partial<Pace>): Promise<void> {
    return this.inOrder(() => this.run?.setPace(pace));
  }

  step(): Promise<void> {
    return this.inOrder(() => this.run?.stepOnce());
  }

  cancel(): Promise<void> {
    return this.inOrder(() => this.run?.cancel());
  }

  async openModel(file: Blob, encoding: string, inputs: Inputs): Promise<Outcome<ModelInfo>> {
    const bytes = new Uint8Array(await file.arrayBuffer());
    await loadPatterns();
    return this.inOrder(() => attempt(() => this.open(readModel(bytes, encoding), inputs)));
  }

  openHandMade(model: HandMadeModel): Promise<Outcome<ModelInfo>> {
    return this.inOrder(() => attempt(() => this.load('opened', buildHandMadeModel(model), {}).info));
  }

  async modelFile(format: 'binary' | 'text', edits: WeightEdits): Promise<Blob> {
    return this.reading(({ model }) => {
      // A copy, because a Blob takes nothing from the shared memory of a run.
      const edited = withEdits({ ...model, weights: model.weights.slice() }, edits);
      return new Blob([
        ...(format === 'text' && edited.kind === 'crf' ? writeTextModel(edited) : writeModel(edited)),
      ] as BlobPart[]);
    });
  }

  /** Why CRF++ could not use the model. */
  obstacle(): string | undefined {
    return this.loaded && crfppObstacle(this.loaded.model);
  }

  sentence(choice: SentenceChoice, iteration?: number): Promise<Outcome<Sentence>> {
    return this.reading((loaded) => attempt(() => loaded.sentence(choice, iteration)));
  }

  locate(text: 'data' | 'test', line: number, offset: number) {
    return this.loaded?.locate(text, line, offset);
  }

  evaluate(id: number, part: Part, edits: WeightEdits) {
    return this.tagging(id, part, (loaded, crew) => loaded.judge(part, edits, crew).report());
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

  /** Each weight as its feature string and its place among that string's weights. */
  nameWeights(id: number, indices: number[]) {
    return this.about(id, ({ model }) => (hasFeatures(model) ? nameWeights(model, indices) : []));
  }

  /** Each string's first weight, or -1 if the model lacks it. */
  findWeights(id: number, texts: string[]) {
    return this.about(id, ({ model }) =>
      texts.map((text) => (hasFeatures(model) ? findWeights(model, text) : -1)),
    );
  }

  tag(id: number, edits: WeightEdits, what: Part | { raw: string }, verbosity: number) {
    return this.tagging(
      id,
      what,
      (loaded, crew) =>
        new Blob([
          ...taggedText(withEdits(loaded.model, edits), loaded.toTag(what), {
            verbosity,
            pathCount: 0,
            scale: 1,
            crew,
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

  /** As `about`, with threads if there is much to tag. */
  private async tagging<Value>(
    id: number,
    what: Part | { raw: string },
    read: (loaded: LoadedModel, crew?: Crew) => Value,
  ) {
    const corpus = typeof what === 'string' ? this.loaded?.data[what] : undefined;
    const crew = await this.crews.take(
      corpus ? tokenCount(corpus) : typeof what === 'string' ? 0 : what.raw.length,
    );
    return this.about(id, (loaded) => read(loaded, crew)).finally(() => this.crews.giveBack(crew));
  }

  /** Reads the model at a moment when its weights are those of a whole iteration. */
  private async reading<Result>(read: (loaded: LoadedModel) => Result): Promise<Result> {
    for (let waited; waited !== this.run?.betweenSteps;) await (waited = this.run?.betweenSteps);
    if (!this.loaded) throw new Error('There is no model');
    return read(this.loaded);
  }

  /** Setting a run up may wait for its threads, and no later command may overtake it. */
  private inOrder<Result>(command: () => Result | Promise<Result>): Promise<Result> {
    const done = this.commands.then(command);
    this.commands = done;
    return done;
  }

  private startRun(
    training: Trainer,
    loaded: LoadedModel,
    inputs: Inputs,
    pace: Pace,
    seconds: number,
  ): void {
    const history = (loaded.history = {
      latest: 0,
      checkpoints: new Checkpoints(training.model.weightCount),
    });
    const run = (this.run = new Run(training, inputs, history.checkpoints, pace, seconds, (update) => {
      history.latest = training.latest?.iteration ?? 0;
      this.onUpdate({ ...update, modelId: loaded.info.id });
    }));
    const complete = async () => {
      await run.complete();
      this.crews.giveBack(training.job.crew);
      if (this.run !== run) return;
      // A copy of the weights lets the optimiser's memory go.
      loaded.model = { ...loaded.model, weights: loaded.model.weights.slice() };
      this.last!.warmStart = training.warmStart(loaded.model);
      this.run = undefined;
    };
    // After the answer, which the page must have before any update.
    setTimeout(() => complete().catch(reportError));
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
    this.run = this.last = undefined;
    return (this.loaded = new LoadedModel(this.nextId++, origin, model, data));
  }
}
