import type { Corpus } from '../data/corpus';
import type { StringTable } from '../data/strings';
import { expandTemplates } from './expand';
import { expandReusing } from './reuse';
import { buildFeatureTable, type FeatureTable } from './table';
import { columnsRead, type Template } from './template';

/** Everything about a CRF but the values of its weights. */
export interface FeatureSpace {
  labels: string[];
  templates: Template[];
  /** How many leading columns data must have: CRF++'s xsize. */
  columnCount: number;
  strings: StringTable;
  /** Each string's first weight. A U string's are at `+ label`, a B string's at `+ previous * L + label`. */
  offsets: Int32Array;
  weightCount: number;
}

/** What one template line adds. A string that several lines make counts for the first. */
export interface LineCost {
  template: Template;
  strings: number;
  weights: number;
}

const LETTER_U = 85;

export function weightsOfString(strings: StringTable, id: number, labelCount: number): number {
  return strings.firstByte(id) === LETTER_U ? labelCount : labelCount * labelCount;
}

/** Finds the strings that occur at least `minCount` times in the training data, and gives them weights. */
export function discoverFeatures(corpus: Corpus, templates: Template[], labels: string[], minCount: number) {
  const { seen, fired } = expandReusing(corpus, templates);
  const counts = new Int32Array(minCount > 1 ? seen.size : 0);
  for (const ids of minCount > 1 ? fired : []) countInto(counts, ids);

  const { offsetOfSeen, stringsOfLine, weightCount } = assignWeights(
    fired,
    templates,
    labels.length,
    seen.size,
    counts,
    minCount,
  );
  const costs: LineCost[] = templates.map((template, line) => ({
    template,
    strings: stringsOfLine[line],
    weights: stringsOfLine[line] * labels.length ** (template.kind === 'U' ? 1 : 2),
  }));

  const isWhole = stringsOfLine.reduce((sum, count) => sum + count) === seen.size;
  const space: FeatureSpace = {
    labels,
    templates,
    columnCount: columnsRead(templates) || corpus.columnCount - 1,
    strings: isWhole ? seen : seen.select(offsetOfSeen),
    offsets: isWhole ? offsetOfSeen : offsetOfSeen.filter((offset) => offset >= 0),
    weightCount,
  };
  const table = buildFeatureTable(corpus, templates, fired, offsetOfSeen);
  return { space, table, costs };
}

function countInto(counts: Int32Array, ids: Int32Array): void {
  for (let token = 0; token < ids.length; token++) if (ids[token] >= 0) counts[ids[token]]++;
}

// In order of first firing: common strings then lie together, and so do one sentence's rare ones.
function assignWeights(
  fired: Int32Array[],
  templates: Template[],
  labelCount: number,
  stringCount: number,
  counts: Int32Array,
  minCount: number,
) {
  const widths = templates.map(({ kind }) => (kind === 'U' ? labelCount : labelCount ** 2));
  const offsetOfSeen = new Int32Array(stringCount).fill(-1);
  const stringsOfLine = new Int32Array(templates.length);
  let weightCount = 0;
  for (let token = 0; token < fired[0].length; token++) {
    for (let line = 0; line < fired.length; line++) {
      const id = fired[line][token];
      if (id < 0 || offsetOfSeen[id] !== -1 || (minCount > 1 && counts[id] < minCount)) continue;
      offsetOfSeen[id] = weightCount;
      weightCount += widths[line];
      stringsOfLine[line]++;
    }
  }
  return { offsetOfSeen, stringsOfLine, weightCount };
}

/** The features of other data. Strings that the space lacks are left out. */
export function applyFeatures({ templates, strings, offsets }: FeatureSpace, corpus: Corpus): FeatureTable {
  const fired = expandTemplates(corpus, templates, (batch) => strings.findAll(batch));
  return buildFeatureTable(corpus, templates, fired, offsets);
}
