import { IntList } from '../arrays';
import { type Corpus, goldLabels, rowsOf } from '../data/corpus';
import { StringTable } from '../data/strings';
import { expandTemplates } from '../features/expand';
import { weightsOfString } from '../features/space';
import { buildFeatureTable, type FeatureTable } from '../features/table';
import type { Template } from '../features/template';
import type { Scores } from '../lattice/scores';
import type { ModelKind } from '../training/settings';
import { type AnyModel, hasFeatures, taggerFor, TrigramTagger } from './any-model';
import type { Model } from './model';
import { labelsOfWeight } from './weights';

/** The part of a model that one sentence touches: small, plain data, enough to score it and to explain it. */
export interface SentenceModel {
  kind: ModelKind;
  labels: string[];
  /** For a model whose scores are not sums of weights. There are then no templates or strings. */
  fixedScores?: Scores;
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
export function modelOfSentence(model: AnyModel, sentence: Corpus, isLabelled: boolean): SentenceModel {
  if (hasFeatures(model) && model.kind !== 'memm3') return sliceOf(model, sentence, isLabelled);
  const { kind, labels } = model;
  const gold = isLabelled ? goldLabels(sentence, labels) : undefined;
  const none = new Int32Array();
  const bare = {
    kind,
    rows: rowsOf(sentence, 0),
    templates: [],
    strings: [],
    fired: [],
    offsets: none,
    weights: new Float32Array(),
    modelIndices: none,
    table: buildFeatureTable(sentence, [], [], none),
  };
  const tagger = taggerFor(model, sentence);
  if (!(tagger instanceof TrigramTagger)) return { ...bare, labels, gold, fixedScores: tagger.scores(0) };

  // The lattice's labels are then pairs.
  const { scores, labelOf, previousOf } = tagger.pairLattice(0, gold && !gold.includes(-1) ? [gold] : []);
  const stateOf = (previous: number, label: number) =>
    labelOf.findIndex((other, state) => other === label && previousOf[state] === previous);
  return {
    ...bare,
    labels: Array.from(labelOf, (label, state) => `${labels[previousOf[state]] ?? ''}›${labels[label]}`),
    gold: gold?.map((label, i) => stateOf(i === 0 ? -1 : gold[i - 1], label)),
    fixedScores: scores,
  };
}

function sliceOf(model: Model, sentence: Corpus, isLabelled: boolean): SentenceModel {
  const { labels, templates } = model;
  const strings = new StringTable();
  const fired = expandTemplates(sentence, templates, (batch) => strings.internAll(batch));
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
    kind: model.kind,
    labels,
    templates,
    rows: rowsOf(sentence, 0),
    gold: isLabelled ? goldLabels(sentence, labels) : undefined,
    strings: Array.from(offsets, (_, id) => strings.text(id)),
    fired,
    offsets,
    weights,
    modelIndices,
    table: buildFeatureTable(sentence, templates, fired, offsets),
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
