import { IntList } from '../arrays';
import { type Corpus, goldLabels, rowsOf } from '../data/corpus';
import { StringTable } from '../data/strings';
import { expandTemplates, substitute } from '../features/expand';
import { weightsOfString } from '../features/space';
import { buildFeatureTable, type FeatureTable } from '../features/table';
import type { Template } from '../features/template';
import type { Model } from './model';
import { labelsOfWeight } from './weights';

/** The part of a model that one sentence touches: small, plain data, enough to score it and to explain it. */
export interface SentenceModel {
  labels: string[];
  templates: Template[];
  rows: string[][];
  /** Absent for unlabelled text; -1 for a label that the model lacks. */
  gold?: Int32Array;
  /** Every string that the templates make here, whether or not the model has it. */
  strings: string[];
  /** For each template, the string at each position, or -1. */
  fired: Int32Array[];
  /** Each string's first weight in `weights`, or -1 if the model has none for it. */
  offsets: Int32Array;
  weights: Float32Array;
  /** Where each of `weights` is in the whole model. */
  modelIndices: Int32Array;
  table: FeatureTable;
}

/** `sentence` holds one sequence. */
export function modelOfSentence(model: Model, sentence: Corpus, isLabelled: boolean): SentenceModel {
  const { labels, templates } = model;
  const strings = new StringTable();
  const fired = expandTemplates(sentence, templates, (bytes, length) => strings.intern(bytes, 0, length));
  const indices = new IntList();
  const offsets = Int32Array.from({ length: strings.size }, (_, id) => {
    const known = model.strings.find(strings.bytes(id));
    if (known < 0) return -1;
    const count = weightsOfString(strings, id, labels.length);
    for (let k = 0; k < count; k++) indices.push(model.offsets[known] + k);
    return indices.length - count;
  });
  const modelIndices = indices.toArray().slice();
  const weights = new Float32Array(modelIndices.length);
  for (let k = 0; k < weights.length; k++) weights[k] = model.weights[modelIndices[k]];
  return {
    labels,
    templates,
    rows: rowsOf(sentence, 0),
    gold: isLabelled ? goldLabels(sentence, labels) : undefined,
    strings: Array.from(offsets, (_, id) => strings.text(id)),
    fired,
    offsets,
    weights,
    modelIndices,
    table: buildFeatureTable(
      sentence,
      templates,
      fired.map((ids) => substitute(ids.slice(), offsets)),
    ),
  };
}

/** A string that a template makes at a position. `offset` is -1 if the model has no weights for it. */
export interface Firing {
  template: Template;
  text: string;
  offset: number;
}

export function firingsAt(
  { templates, fired, strings, offsets }: SentenceModel,
  position: number,
  kind: Template['kind'],
): Firing[] {
  return templates.flatMap((template, line) => {
    const id = fired[line][position];
    return template.kind === kind && id >= 0 ? [{ template, text: strings[id], offset: offsets[id] }] : [];
  });
}

/** The string and labels of one of the sentence's weights. `previous` is -1 for a U string. */
export function featureOfWeight({ strings, offsets, labels }: SentenceModel, index: number) {
  const id = offsets.findLastIndex((offset) => offset >= 0 && offset <= index);
  return { text: strings[id], ...labelsOfWeight(strings[id], index - offsets[id], labels.length) };
}
