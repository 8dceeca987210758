import type { KeyboardEvent } from 'react';
import { t } from '../../../engine/language';
import type { Picture } from '../picture';
import { pauseOrPlay, stepBy } from '../playback';
import { select, toggleConstraint, useLattice } from '../store';
import { edgeAt, nodeAt, type NodeTarget, positionOf, type Target } from '../target';

export const keyHelp = (): [keys: string, action: string][] => [
  [t`Arrows, Home, End, Page Up, Page Down`, t`Move among the nodes, the tokens, start and stop`],
  [t`E, Shift+E`, t`The next or previous edge into this node`],
  [t`Shift+←, Shift+→, Shift+click`, t`Select a span`],
  ['P, X', t`Pin or ban this label here`],
  [t`Space`, t`Play or pause`],
  [t`[ and ]`, t`Step back and forward`],
  ['Escape', t`End the animation and drop the span`],
];

const PAGE = 8;

/** Runs from the selection's far end to `to`. Positions in between take their Viterbi labels. */
export function extendSpan({ selected, span, analysis }: Picture, to: NodeTarget): void {
  const position = positionOf(selected, analysis.length);
  const current = span ?? {
    start: position,
    labels: ['label' in selected ? selected.label : analysis.best.path[position]],
  };
  const anchor = position === current.start ? current.start + current.labels.length - 1 : current.start;
  const start = Math.min(anchor, to.position);
  const labels = Array.from({ length: Math.abs(to.position - anchor) + 1 }, (_, k) =>
    start + k === to.position
      ? to.label
      : (current.labels[start + k - current.start] ?? analysis.best.path[start + k]),
  );
  useLattice.setState({ span: { start, labels }, selected: to, sideTab: 'whatIf' });
}

function moved({ selected, rows, analysis: { length } }: Picture, key: string): Target | undefined {
  const column = selected.kind === 'start' ? -1 : selected.kind === 'stop' ? length : selected.position;
  const row = 'label' in selected ? rows.rowOf(column, selected.label) : selected.kind === 'token' ? -1 : 0;
  const moves: Record<string, [number, number]> = {
    ArrowLeft: [column - 1, row],
    ArrowRight: [column + 1, row],
    ArrowUp: [column, row - 1],
    ArrowDown: [column, row + 1],
    Home: [0, row],
    End: [length - 1, row],
    PageUp: [Math.max(0, column - PAGE), row],
    PageDown: [Math.min(length - 1, column + PAGE), row],
  };
  if (!Object.hasOwn(moves, key)) return undefined;
  const [position, toRow] = moves[key];
  if (position < 0 || position >= length) return { kind: position < 0 ? 'start' : 'stop' };
  return toRow < 0
    ? { kind: 'token', position }
    : nodeAt(position, rows.labelAt(position, Math.min(toRow, rows.count - 1)));
}

/** Goes round the edges into the selected node, and the node itself. */
function nextEdge({ selected, rows }: Picture, direction: number): Target {
  if (!('label' in selected) || selected.position === 0) return selected;
  const { position, label } = selected;
  const from = selected.kind === 'edge' ? rows.rowOf(position - 1, selected.previous) : rows.count;
  const row = (from + direction + rows.count + 1) % (rows.count + 1);
  return row === rows.count
    ? nodeAt(position, label)
    : edgeAt(position, rows.labelAt(position - 1, row), label);
}

/** Returns whether the key was one of the lattice's. */
export function handleKey(
  picture: Picture,
  { key, shiftKey, ctrlKey, metaKey, altKey }: KeyboardEvent,
): boolean {
  if (ctrlKey || metaKey || altKey) return false;
  const { selected, timeline } = picture;
  const next = moved(picture, key);
  const letter = key.toLowerCase();
  if (next?.kind === 'node' && shiftKey) extendSpan(picture, next);
  else if (next) select(next);
  else if (letter === 'e') select(nextEdge(picture, shiftKey ? -1 : 1));
  else if ((letter === 'p' || letter === 'x') && selected.kind === 'node')
    toggleConstraint({
      kind: letter === 'p' ? 'pin' : 'ban',
      position: selected.position,
      label: selected.label,
    });
  else if (key === ' ') pauseOrPlay(timeline);
  else if (key === '[' || key === ']') stepBy(timeline, key === '[' ? -1 : 1);
  else if (
    key === 'Escape' &&
    (picture.step !== undefined || picture.span || useLattice.getState().pickedPath)
  )
    useLattice.setState({ step: undefined, playing: false, span: undefined, pickedPath: undefined });
  else return false;
  return true;
}
