import { t } from '../../../engine/language';
import type { DrawnPath, Picture } from '../picture';

/** All that one node shows and says. Each colour has a mark or words beside it. */
export interface CellFace {
  text: string;
  wash: string;
  /** A character in the corner. */
  badge: string;
  isOnViterbi: boolean;
  isFaded: boolean;
  isSlight: boolean;
  overflows: boolean;
  description: string;
}

const SPOKEN_DIGITS = 7;

function describePath(kind: DrawnPath['kind']): string {
  switch (kind) {
    case 'viterbi':
      return t`on the Viterbi path`;
    case 'gold':
      return t`on the gold path`;
    case 'beam':
      return t`on the beam path`;
    case 'picked':
      return t`on the picked path`;
    case 'positions':
      return t`the best at this position`;
  }
}

export function faceOf(picture: Picture, position: number, row: number): CellFace {
  const { analysis, readings, rows, frame, paths, constraints, beam, fallsOffAt, ranked } = picture;
  const label = rows.labelAt(position, row);
  const place = t`${analysis.tokens[position]}, position ${position + 1}, label ${analysis.labels[label]}`;
  const blank = {
    wash: 'transparent',
    badge: '',
    isOnViterbi: false,
    isFaded: false,
    isSlight: false,
    overflows: false,
  };
  if (!frame.isShown(position, row))
    return { ...blank, text: '', description: t`${place}: not worked out yet` };

  const reading = readings.node(position, label);
  const on = paths
    .filter(({ path, from }) => position >= from && path[position] === label)
    .map(({ kind }) => kind);
  const constraint = constraints.find((other) => other.position === position && other.label === label)?.kind;
  const isPruned =
    !!beam &&
    frame.isShown(position, rows.count - 1) &&
    !beam.kept[position].some((kept) => kept.label === label);
  const fallsOff =
    position === fallsOffAt &&
    label === analysis.best.path[position] &&
    frame.isShown(position, rows.count - 1);
  const isRuledOut = analysis.scores.node[position * analysis.labelCount + label] === -Infinity;
  const rank = 1 + (ranked?.findIndex(({ path }) => path[position] === label) ?? -1);
  const notes = [
    rank > 1 && t`first used by path ${rank}`,
    ...on.map(describePath),
    constraint === 'pin' && t`pinned`,
    isRuledOut && (constraint === 'ban' ? t`banned` : t`ruled out`),
    isPruned && t`dropped from the beam`,
    fallsOff && t`the Viterbi path falls off the beam here`,
    reading.overflows && t`outside the range of a 64-bit float`,
  ];
  return {
    text: reading.text(),
    wash: reading.wash,
    badge: fallsOff
      ? '!'
      : constraint === 'pin'
        ? '◉'
        : constraint === 'ban'
          ? '⊘'
          : rank > 1
            ? String(rank)
            : on.includes('gold')
              ? '★'
              : '',
    isOnViterbi: on.includes('viterbi'),
    isFaded: isPruned || isRuledOut,
    isSlight: reading.isSlight && on.length === 0,
    overflows: reading.overflows,
    description: [
      `${place}: ${readings.quantity} ${reading.text(SPOKEN_DIGITS)}`,
      ...notes.filter(Boolean),
    ].join('; '),
  };
}
