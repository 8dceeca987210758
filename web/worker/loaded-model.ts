import { type Corpus, goldLabels, selectSequences, sequenceCount, tokenOnLine } from '../engine/data/corpus';
import { parseTypedSentence } from '../engine/data/typed';
import { InputError } from '../engine/errors';
import { detectScheme } from '../engine/labels/scheme';
import { LIMITS } from '../engine/limits';
import { type Model, readsCharacters } from '../engine/model/model';
import { modelOfSentence } from '../engine/model/sentence';
import type { Checkpoints } from '../engine/training/checkpoints';
import { counted, grouped } from '../engine/wording';
import type { Datasets } from './datasets';
import type { ModelInfo, Part, Sentence, SentenceChoice } from './protocol';

/** The model that the page shows, with the data that it came with. */
export class LoadedModel {
  readonly info: ModelInfo;
  /** The iteration that `model` is at, and the ones before it. */
  history?: { latest: number; checkpoints: Checkpoints };
  private byCharacter?: boolean;

  constructor(
    id: number,
    origin: ModelInfo['origin'],
    public model: Model,
    readonly data: Partial<Datasets>,
  ) {
    const { labels, weightCount } = model;
    const { train, test, testProblem } = data;
    const gold = train && { labels: goldLabels(train, labels), sequenceStarts: train.sequenceStarts };
    const sentences = { train: train ? sequenceCount(train) : 0, test: test ? sequenceCount(test) : 0 };
    this.info = {
      id,
      origin,
      labels,
      weightCount,
      scheme: detectScheme(labels, gold),
      sentences,
      testProblem,
    };
  }

  sentence(choice: SentenceChoice, wantedIteration?: number): Sentence {
    const { sentence, isLabelled, completed } = this.readSentence(choice);
    const [length, labelCount] = [sentence.lines.length, this.model.labels.length];
    if (length * labelCount > LIMITS.latticeCells || length * labelCount ** 2 > LIMITS.latticeEdges) {
      const size = `${counted(length, 'token')} × ${counted(labelCount, 'label')}`;
      const limits = `${grouped(LIMITS.latticeCells)} nodes and ${grouped(LIMITS.latticeEdges)} edges`;
      throw new InputError(
        'test',
        `this sentence is ${size}, and the lattice shows up to ${limits}; choose or type a shorter one`,
      );
    }
    const past = wantedIteration === undefined ? undefined : this.pastNear(wantedIteration);
    return {
      ...modelOfSentence(past ? { ...this.model, weights: past.weights } : this.model, sentence, isLabelled),
      modelId: this.info.id,
      choice,
      source: choice.part === 'typed' ? undefined : { text: this.textOf(choice.part), lines: sentence.lines },
      iteration: past?.iteration,
      completed,
    };
  }

  /** The token on a line of one of the texts. */
  locate(text: 'data' | 'test', line: number) {
    for (const part of ['train', 'test'] as const) {
      const corpus = this.data[part];
      const found = corpus && this.textOf(part) === text && tokenOnLine(corpus, line);
      if (found) return { choice: { part, index: found.sequence }, position: found.position };
    }
    return undefined;
  }

  /** Data for an opened model may or may not end in a label column. */
  isLabelled(corpus: Corpus): boolean {
    const { columnCount, labels } = this.model;
    return corpus.columnCount > columnCount && goldLabels(corpus, labels).some((label) => label >= 0);
  }

  private textOf(part: Part): 'data' | 'test' {
    return part === 'test' && !this.data.isSplit ? 'test' : 'data';
  }

  private pastNear(wanted: number) {
    if (!this.history) return undefined;
    const { latest, checkpoints } = this.history;
    const past = checkpoints.nearest(wanted);
    return Math.abs(past.iteration - wanted) < latest - wanted ? past : undefined;
  }

  private readSentence(choice: SentenceChoice) {
    const { model, data } = this;
    if (choice.part === 'typed') {
      this.byCharacter ??= readsCharacters(model);
      return parseTypedSentence(choice.text, { ...model, byCharacter: this.byCharacter, known: data.train });
    }
    const corpus = data[choice.part];
    if (!corpus || choice.index >= sequenceCount(corpus))
      throw new InputError('test', 'there is no such sentence');
    const sentence = selectSequences(corpus, [choice.index]);
    return { sentence, isLabelled: this.isLabelled(sentence), completed: 0 };
  }
}
