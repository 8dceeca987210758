// Template expansion. Tokens are first grouped by the cells that a line reads, which is integer work; only
// one string a group is then spelled out. Strings, not groups, identify features, so two groups (or two
// lines) that spell the same string share it, as in CRF++.
import { type Corpus, sequenceCount, tokenCount } from '../data/corpus';
import { StringBatch } from '../data/batch';
import { type StringTable, toBytes } from '../data/strings';
import { InputError } from '../errors';
import { t } from '../language';
import { LIMITS } from '../limits';
import { counted, grouped } from '../wording';
import { cellReader } from './patterns';
import { type Macro, spellMacro } from './syntax';
import type { Template } from './template';
import { refine } from './tuples';

/** Gives each of some feature strings of one line its id, or -1 to leave it out. */
export type Resolver = (batch: StringBatch, template: Template) => Int32Array;

export function checkFirings(corpus: Corpus, templates: Template[]): void {
  if (tokenCount(corpus) * templates.length > LIMITS.firings) {
    throw new InputError(
      'template',
      t`${counted(templates.length, 'line')} on ${counted(tokenCount(corpus), 'token')} go past the limit of ${grouped(LIMITS.firings)} lines × tokens`,
    );
  }
}

/** For each template, each token's string id; -1 where the line does not fire. */
export function expandTemplates(corpus: Corpus, templates: Template[], resolve: Resolver): Int32Array[] {
  checkFirings(corpus, templates);
  const fired: Int32Array[] = [];
  const families = new Map<string, number[]>();
  templates.forEach((template, line) => {
    const key = familyOf(template);
    families.set(key, [...(families.get(key) ?? []), line]);
  });
  for (const lines of families.values()) {
    const windows = findWindows(
      corpus,
      lines.map((line) => templates[line]),
    );
    for (const line of lines) fired[line] = expandLine(corpus, templates[line], windows, resolve);
  }
  return fired;
}

// Lines further apart than this gain too little on short sequences.
const FAMILY_WIDTH = 5;

const shiftOf = ({ macros }: Template) => macros[0]?.row ?? 0;

/** Lines that read the same cells, but for a small shift, are a family. */
function familyOf(template: Template): string {
  const shift = shiftOf(template);
  const shape = template.macros.map((macro) => spellMacro({ ...macro, row: macro.row - shift }));
  return `${Math.round(shift / FAMILY_WIDTH)}${shape.join('')}`;
}

/** What a family's leftmost line reads at every token, and at `extra` more places after each sequence. */
interface Windows {
  shift: number;
  extra: number;
  /** For each macro, the cell at each place. */
  read: Int32Array[];
  groupOfPlace: Int32Array;
  groupCount: number;
}

function findWindows(corpus: Corpus, family: Template[]): Windows {
  const leftmost = family.reduce((best, template) => (shiftOf(template) < shiftOf(best) ? template : best));
  const shift = shiftOf(leftmost);
  const extra = family.reduce((most, template) => Math.max(most, shiftOf(template) - shift), 0);
  const read = leftmost.macros.map((macro) => readCells(corpus, macro, extra));
  let groupOfPlace = read[0] ?? new Int32Array(tokenCount(corpus));
  let groupCount = Math.max(1, corpus.cells.size);
  for (const cells of read.slice(1)) {
    const { groupOfToken, firstTokens } = refine({ groupOfToken: groupOfPlace }, cells);
    [groupOfPlace, groupCount] = [groupOfToken, firstTokens.length];
  }
  return { shift, extra, read, groupOfPlace, groupCount };
}

function expandLine(corpus: Corpus, template: Template, windows: Windows, resolve: Resolver): Int32Array {
  const { ids, firstPlaces } = numberWindows(corpus, template, windows);
  const literals = template.literals.map(toBytes);
  const resolved = new Int32Array(firstPlaces.length);
  const batch = new StringBatch();
  for (let done = 0; done < firstPlaces.length; done += batch.count) {
    spell(batch, firstPlaces.subarray(done), literals, corpus.cells, windows.read);
    resolved.set(resolve(batch, template), done);
  }
  for (let token = 0; token < ids.length; token++) if (ids[token] >= 0) ids[token] = resolved[ids[token]];
  return ids;
}

/** Numbers the different windows that one line sees, in order of first sight. */
function numberWindows({ sequenceStarts, lines }: Corpus, template: Template, windows: Windows) {
  const { groupOfPlace, extra } = windows;
  const numberOfGroup = new Int32Array(windows.groupCount).fill(-1);
  const firstPlaces = new Int32Array(Math.min(windows.groupCount, lines.length));
  const ids = new Int32Array(lines.length).fill(-1);
  const skipped = template.kind === 'B' ? 1 : 0;
  let [count, ahead] = [0, shiftOf(template) - windows.shift];
  for (let sequence = 1; sequence < sequenceStarts.length; sequence++, ahead += extra) {
    for (let token = sequenceStarts[sequence - 1] + skipped; token < sequenceStarts[sequence]; token++) {
      const group = groupOfPlace[token + ahead];
      if (numberOfGroup[group] < 0) firstPlaces[(numberOfGroup[group] = count++)] = token + ahead;
      ids[token] = numberOfGroup[group];
    }
  }
  return { ids, firstPlaces: firstPlaces.subarray(0, count) };
}

/** Fills the batch with the strings of the first few places. */
function spell(
  batch: StringBatch,
  places: Int32Array,
  literals: Uint8Array[],
  cells: StringTable,
  read: Int32Array[],
): void {
  const starts = cells.starts.values;
  batch.clear();
  for (let k = 0; k < places.length && !batch.isFull; k++) {
    batch.append(literals[0], 0, literals[0].length);
    for (let i = 0; i < read.length; i++) {
      const cell = read[i][places[k]];
      batch.append(cells.pool, starts[cell], starts[cell + 1]);
      batch.append(literals[i + 1], 0, literals[i + 1].length);
    }
    batch.endString();
  }
}

/** The cell that the macro reads at every token, and at `extra` more places after each sequence. */
function readCells(corpus: Corpus, macro: Macro, extra: number): Int32Array {
  const { row, column } = macro;
  const { cells, cellIds, columnCount, sequenceStarts } = corpus;
  const derived = macro.command === 'x' && !macro.lowerCases ? undefined : deriveCells(corpus, macro);
  const outside = (sign: string, reach: number) =>
    Int32Array.from({ length: reach + 1 }, (_, distance) => cells.intern(toBytes(`_B${sign}${distance}`)));
  const [before, after] = [outside('-', Math.max(0, -row)), outside('+', Math.max(0, row + extra))];
  const read = new Int32Array(tokenCount(corpus) + extra * sequenceCount(corpus));
  for (let sequence = 1, place = 0; sequence < sequenceStarts.length; sequence++) {
    const first = sequenceStarts[sequence - 1];
    const last = sequenceStarts[sequence] - 1;
    for (let at = first + row; at <= last + row + extra; at++) {
      read[place++] =
        at < first
          ? before[first - at]
          : at > last
            ? after[at - last]
            : derived
              ? derived[cellIds[at * columnCount + column]]
              : cellIds[at * columnCount + column];
    }
  }
  return read;
}

// Patterns are slow beside everything else here, and experiments expand the same cells many times.
const derivations = new WeakMap<StringTable, Map<string, Int32Array>>();
const MOST_DERIVATIONS = 64;

/** For each cell in the macro's column, the cell that the macro makes of it. */
function deriveCells({ cells, cellIds, columnCount }: Corpus, macro: Macro): Int32Array {
  const known = derivations.get(cells) ?? derivations.set(cells, new Map()).get(cells)!;
  const key = spellMacro({ ...macro, row: 0, column: 0 });
  if (known.size >= MOST_DERIVATIONS) known.clear();
  const derived = known.get(key) ?? known.set(key, new Int32Array(cells.size).fill(-1)).get(key)!;
  const read = cellReader(macro);
  for (let k = macro.column; k < cellIds.length; k += columnCount) {
    if (derived[cellIds[k]] < 0) derived[cellIds[k]] = cells.intern(toBytes(read(cells.text(cellIds[k]))));
  }
  return derived;
}
