import { type Corpus, goldLabels, selectSequences, sequenceCount, placeOf } from '../engine/data/corpus';
import { parseRawText, parseTypedSentence } from '../engine/data/typed';
import { InputError } from '../engine/errors';
import { detectScheme } from '../engine/labels/scheme';
import { t } from '../engine/language';
import { LIMITS } from '../engine/limits';
import type { AnyModel } from '../engine/model/any-model';
import { readsCharacters, type WeightEdits, withEdits } from '../engine/model/model';
import { modelOfSentence } from '../engine/model/sentence';
import type { Crew } from '../engine/threads/crew';
import type { Checkpoints } from '../engine/training/checkpoints';
import { counted, grouped } from '../engine/wording';
import type { Datasets } from './datasets';
import { Judge } from './judge';
import type { ModelInfo, Part, Sentence, SentenceChoice } from './protocol';

/** The model that the page shows, with the data that it came with. */
export class LoadedModel {
  readonly info: ModelInfo;
  /** The iteration that `model` is at, and the ones before it. */
  history?: { latest: number; checkpoints: Checkpoints };
  private byCharacter?: boolean;
  private judged?: { key: string; judge: Judge };

  constructor(
    id: number,
    origin: ModelInfo['origin'],
    public model: AnyModel,
    readonly data: Partial<Datasets>,
  ) {
    const { kind, labels, weightCount } = model;
    const { train, test } = data;
    const labelled = (['test', 'train'] as const).filter((part) => data[part] && this.isLabelled(data[part]));
    const gold = labelled.includes('train')
      ? { labels: goldLabels(train!, labels), sequenceStarts: train!.sequenceStarts }
      : undefined;
    const sentences = { train: train ? sequenceCount(train) : 0, test: test ? sequenceCount(test) : 0 };
    this.info = {
      id,
      kind,
      origin,
      labels,
      weightCount,
      scheme: detectScheme(labels, gold),
      sentences,
      labelled,
    };
  }

  sentence(choice: SentenceChoice, wantedIteration?: number): Sentence {
    const { sentence, isLabelled, completed } = this.readSentence(choice);
    const [length, labelCount] = [sentence.lines.length, this.model.labels.length];
    if (length * labelCount > LIMITS.latticeCells || length * labelCount ** 2 > LIMITS.latticeEdges) {
      const size = `${counted(length, 'token')} × ${counted(labelCount, 'label')}`;
      const limits = t`${grouped(LIMITS.latticeCells)} nodes and ${grouped(LIMITS.latticeEdges)} edges`;
      throw new InputError(
        'test',
        t`this sentence is ${size}, and the lattice shows up to ${limits}; choose or type a shorter one`,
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

  /** The token on a line of one of the texts, or of several on that line, the one at `offset`. */
  locate(text: 'data' | 'test', line: number, offset: number) {
    for (const part of ['train', 'test'] as const) {
      const corpus = this.data[part];
      const first = corpus && this.textOf(part) === text ? corpus.lines.indexOf(line) : -1;
      if (first < 0) continue;
      const { sequence, position } = placeOf(
        corpus!,
        Math.min(first + offset, corpus!.lines.lastIndexOf(line)),
      );
      return { choice: { part, index: sequence }, position };
    }
    return undefined;
  }

  judge(part: Part, edits: WeightEdits, crew?: Crew): Judge {
    const key = JSON.stringify([part, this.history?.latest, [...edits]]);
    if (this.judged?.key !== key) {
      const train = this.info.labelled.includes('train') ? this.data.train : undefined;
      this.judged = { key, judge: new Judge(withEdits(this.model, edits), this.data[part]!, train, crew) };
    }
    return this.judged.judge;
  }

  /** One of the parts, or else text with a sentence a line. */
  toTag(what: Part | { raw: string }): Corpus {
    return typeof what === 'string' ? this.data[what]! : parseRawText(what.raw, this.expectation());
  }

  private expectation() {
    this.byCharacter ??= readsCharacters(this.model);
    return { ...this.model, byCharacter: this.byCharacter, known: this.data.train };
  }

  /** Data for an opened model may lack a label column, and Baum-Welch's states are not the data's labels. */
  private isLabelled(corpus: Corpus): boolean {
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
    if (choice.part === 'typed') return parseTypedSentence(choice.text, this.expectation());
    const corpus = this.data[choice.part];
    if (!corpus || choice.index >= sequenceCount(corpus))
      throw new InputError('test', t`there is no such sentence`);
    const sentence = selectSequences(corpus, [choice.index]);
    return { sentence, isLabelled: this.info.labelled.includes(choice.part), completed: 0 };
  }
}
