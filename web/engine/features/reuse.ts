// A corpus remembers its last expansion, so that an edit to the template expands only the lines that changed.
import { type Corpus, tokenCount } from '../data/corpus';
import { StringTable } from '../data/strings';
import { InputError } from '../errors';
import { t } from '../language';
import { LIMITS } from '../limits';
import { inBytes } from '../wording';
import { checkFirings, expandTemplates } from './expand';
import type { Template } from './template';

interface Expansion {
  /** Never changed once made, since a model may hold it. It may have strings of lines that have since gone. */
  seen: StringTable;
  /** By a line's text, each token's string. */
  lines: Map<string, Int32Array>;
  /** How many lines have gone into `seen`. */
  linesSeen: number;
}

const MOST_EXPECTED = 500_000;

const expansions = new WeakMap<Corpus, Expansion>();

export function expandReusing(
  corpus: Corpus,
  templates: Template[],
): { seen: StringTable; fired: Int32Array[] } {
  checkFirings(corpus, templates);
  const last = expansions.get(corpus);
  const reused = templates.filter(({ text }) => last?.lines.has(text)).length;
  // Once most of its strings are of lines that have gone, a fresh table is quicker and smaller.
  const kept = last && 2 * reused >= last.linesSeen ? last : undefined;
  const missing = templates.filter(({ text }) => !kept?.lines.has(text));
  const expected = Math.min(MOST_EXPECTED, (tokenCount(corpus) * templates.length) / 3);
  const seen = !kept ? new StringTable(expected) : missing.length > 0 ? kept.seen.copy() : kept.seen;
  const made = expandTemplates(corpus, missing, (batch, { line }) => {
    if (seen.byteLength + batch.byteLength > LIMITS.featureStringBytes) {
      throw new InputError(
        'template',
        t`the feature strings go past the limit of ${inBytes(LIMITS.featureStringBytes)}`,
        line,
      );
    }
    return seen.internAll(batch);
  });
  const fired = templates.map(
    (template) => kept?.lines.get(template.text) ?? made[missing.indexOf(template)],
  );
  const lines = new Map(templates.map(({ text }, line) => [text, fired[line]]));
  expansions.set(corpus, { seen, lines, linesSeen: (kept?.linesSeen ?? 0) + missing.length });
  return { seen, fired };
}
