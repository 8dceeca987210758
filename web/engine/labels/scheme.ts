// Tagging schemes: labels that spell out spans, such as B-NP I-NP.

import { t } from '../language';
import { quoted } from '../wording';

export type SchemeName = 'BIO' | 'IOB1' | 'BIOES' | 'B/M/E/S';

/** M is read as I, and BILOU's L and U as E and S. */
export interface Tag {
  role: 'B' | 'I' | 'E' | 'S' | 'O';
  type: string;
}

export interface Scheme {
  name: SchemeName;
  /** One for each label. */
  tags: Tag[];
}

export const OUTSIDE: Tag = { role: 'O', type: '' };
const ROLES: Record<string, Tag['role']> = { B: 'B', I: 'I', M: 'I', E: 'E', L: 'E', S: 'S', U: 'S' };

export function parseTag(label: string): Tag | undefined {
  if (label === 'O') return OUTSIDE;
  const match = /^([BIMELSU])(?:[-_](.+))?$/s.exec(label);
  return match ? { role: ROLES[match[1]], type: match[2] ?? '' } : undefined;
}

/**
 * The scheme that the labels follow, if any. BIO and IOB1 share their labels, so `gold` tells them apart:
 * under IOB1 most spans open with I.
 */
export function detectScheme(
  labels: string[],
  gold?: { labels: Int32Array; sequenceStarts: Int32Array },
): Scheme | undefined {
  const tags = labels.map(parseTag);
  if (!tags.every((tag) => tag !== undefined)) return undefined;
  const has = (role: Tag['role']) => tags.some((tag) => tag.role === role);
  if (!has('B') && !(has('I') && tags.some((tag) => tag.type !== ''))) return undefined;
  if (has('E') || has('S')) {
    return { name: has('O') || labels.some((label) => label.startsWith('I')) ? 'BIOES' : 'B/M/E/S', tags };
  }
  let lead = 0;
  if (gold) {
    forEachTransition(gold.labels, gold.sequenceStarts, (previous, label) => {
      const tag = tags[label] ?? OUTSIDE;
      if (tag.role !== 'O' && !continues(tags[previous] ?? OUTSIDE, tag)) lead += tag.role === 'I' ? 1 : -1;
    });
  }
  return { name: lead > 0 || !has('B') ? 'IOB1' : 'BIO', tags };
}

/** Why labels get no span score. */
export function whyNoSpans(labels: string[]): string {
  const strays = labels.filter((label) => !parseTag(label));
  const isNearlyScheme =
    strays.length > 0 && strays.length <= labels.length / 2 && labels.some((label) => /^B[-_]/.test(label));
  return isNearlyScheme
    ? t`There is no span score, because the label ${quoted(strays[0])} fits no tagging scheme.`
    : t`These are plain tags, so there is no span score.`;
}

/** Visits every pair of neighbouring labels. -1 stands before a sequence's first and after its last. */
export function forEachTransition(
  labels: Int32Array,
  sequenceStarts: Int32Array,
  visit: (previous: number, label: number, token: number) => void,
): void {
  for (let s = 0; s + 1 < sequenceStarts.length; s++) {
    const [first, end] = [sequenceStarts[s], sequenceStarts[s + 1]];
    for (let token = first; token < end; token++)
      visit(token > first ? labels[token - 1] : -1, labels[token], token);
    visit(labels[end - 1], -1, end - 1);
  }
}

const isOpen = (tag: Tag) => tag.role === 'B' || tag.role === 'I';

/** Whether `previous` leaves open a span of `tag`'s type. */
export const continues = (previous: Tag, tag: Tag): boolean => isOpen(previous) && previous.type === tag.type;

/** Whether one label may follow another. -1 is the start or the end of the sequence. */
export function isLegal({ name, tags }: Scheme, previousLabel: number, label: number): boolean {
  const [previous, tag] = [tags[previousLabel] ?? OUTSIDE, tags[label] ?? OUTSIDE];
  if (name === 'IOB1') return tag.role !== 'B' || continues(previous, tag);
  if (tag.role === 'I' || tag.role === 'E') return continues(previous, tag);
  return name === 'BIO' || !isOpen(previous);
}
