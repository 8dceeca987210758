// Template expansion. Tokens are first grouped by the cells that a line reads, which is integer work; only
// one string a group is then spelled out. Strings, not groups, identify features, so two groups (or two
// lines) that spell the same string share it, as in CRF++.
import { type Corpus, tokenCount } from '../data/corpus';
import { type StringTable, toBytes } from '../data/strings';
import { InputError } from '../errors';
import { t } from '../language';
import { LIMITS } from '../limits';
import { counted, grouped } from '../wording';
import { cellReader } from './patterns';
import { type Macro, spellMacro } from './syntax';
import type { Template } from './template';
import { groupByKey, refine } from './tuples';

/** Gives a feature string, the first `length` of `bytes`, its id, or -1 to leave it out. */
export type Resolver = (bytes: Uint8Array, length: number, template: Template) => number;

/** For each template, each token's string id; -1 where the line does not fire. */
export function expandTemplates(corpus: Corpus, templates: Template[], resolve: Resolver): Int32Array[] {
  if (tokenCount(corpus) * templates.length > LIMITS.firings) {
    throw new InputError(
      'template',
      t`${counted(templates.length, 'line')} on ${counted(tokenCount(corpus), 'token')} go past the limit of ${grouped(LIMITS.firings)} lines × tokens`,
    );
  }
  return templates.map((template) => expandLine(corpus, template, resolve));
}

function expandLine(corpus: Corpus, template: Template, resolve: Resolver): Int32Array {
  const read = template.macros.map((macro) => readCells(corpus, macro));
  const keys = read[0] ?? new Int32Array(tokenCount(corpus));
  if (template.kind === 'B') for (const first of corpus.sequenceStarts.subarray(0, -1)) keys[first] = -1;
  const { groupOfToken, firstTokens } = read.slice(1).reduce(refine, groupByKey(keys, corpus.cells.size));

  const speller = new Speller(corpus.cells, template, read);
  const ids = firstTokens.map((token) => {
    const length = speller.spell(token);
    return resolve(speller.bytes, length, template);
  });
  return substitute(groupOfToken, ids);
}

/** Replaces each value by its entry in `table`, in place. -1 stays. */
export function substitute(values: Int32Array, table: Int32Array): Int32Array {
  for (let i = 0; i < values.length; i++) if (values[i] >= 0) values[i] = table[values[i]];
  return values;
}

/** The cell that the macro reads at every token. */
function readCells(corpus: Corpus, macro: Macro): Int32Array {
  const { row, column } = macro;
  const { cells, cellIds, columnCount, sequenceStarts } = corpus;
  const derived = macro.command === 'x' && !macro.lowerCases ? undefined : deriveCells(corpus, macro);
  const outside = Int32Array.from({ length: Math.abs(row) + 1 }, (_, distance) =>
    cells.intern(toBytes(`_B${row < 0 ? '-' : '+'}${distance}`)),
  );
  const read = new Int32Array(tokenCount(corpus));
  for (let sequence = 1; sequence < sequenceStarts.length; sequence++) {
    const first = sequenceStarts[sequence - 1];
    const last = sequenceStarts[sequence] - 1;
    for (let token = first; token <= last; token++) {
      const at = token + row;
      read[token] =
        at < first
          ? outside[first - at]
          : at > last
            ? outside[at - last]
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

class Speller {
  bytes = new Uint8Array(256);
  private readonly literals: Uint8Array[];

  constructor(
    private readonly cells: StringTable,
    template: Template,
    private readonly read: Int32Array[],
  ) {
    this.literals = template.literals.map(toBytes);
  }

  /** Writes the token's string into `bytes`, and returns its length. */
  spell(token: number): number {
    const { literals, read, cells } = this;
    const starts = cells.starts.values;
    let length = this.append(0, literals[0], 0, literals[0].length);
    for (let i = 0; i < read.length; i++) {
      const cell = read[i][token];
      length = this.append(length, cells.pool, starts[cell], starts[cell + 1]);
      length = this.append(length, literals[i + 1], 0, literals[i + 1].length);
    }
    return length;
  }

  private append(length: number, source: Uint8Array, start: number, end: number): number {
    if (length + end - start > this.bytes.length) {
      const larger = new Uint8Array(2 * (length + end - start));
      larger.set(this.bytes);
      this.bytes = larger;
    }
    const { bytes } = this;
    for (let i = start; i < end; i++) bytes[length++] = source[i];
    return length;
  }
}
