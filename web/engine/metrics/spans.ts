import { continues, isLegal, OUTSIDE, type Scheme } from '../labels/scheme';

/** Lenient is conlleval's rule, which makes a span of any run. Strict counts only well-formed spans. */
export type SpanMode = 'lenient' | 'strict';

/** For each token, the end (exclusive) of the span that starts there, or 0. */
export function findSpans(
  labels: Int32Array,
  sequenceStarts: Int32Array,
  scheme: Scheme,
  mode: SpanMode,
): Int32Array {
  const ends = new Int32Array(labels.length);
  const tagAt = (token: number) => scheme.tags[labels[token]] ?? OUTSIDE;
  const mustClose = scheme.name === 'BIOES' || scheme.name === 'B/M/E/S';
  for (let s = 0; s + 1 < sequenceStarts.length; s++) {
    const [first, last] = [sequenceStarts[s], sequenceStarts[s + 1]];
    for (let start = first, end = start + 1; start < last; start = end++) {
      const { role } = tagAt(start);
      if (role === 'O') continue;
      while (end < last && 'IE'.includes(tagAt(end).role) && continues(tagAt(end - 1), tagAt(end))) end++;
      const opens =
        scheme.name === 'IOB1'
          ? isLegal(scheme, start > first ? labels[start - 1] : -1, labels[start])
          : role === 'B' || role === 'S';
      if (mode === 'lenient' || (opens && (!mustClose || 'ES'.includes(tagAt(end - 1).role))))
        ends[start] = end;
    }
  }
  return ends;
}
