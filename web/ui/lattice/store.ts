import { create } from 'zustand';
import type { Problem } from '../../engine/errors';
import type { Constraint } from '../../engine/lattice/constraints';
import type { WeightEdits } from '../../engine/model/model';
import type { Sentence, SentenceChoice } from '../../worker/protocol';
import { BEST_LABEL, nodeAt, type Target } from './target';
import type { Scale, View } from './views';

export type Overlay = 'viterbi' | 'gold' | 'positions';
export type SideTab = 'why' | 'paths' | 'gradient' | 'whatIf';
export type PathsShown = 'best' | 'all' | 'samples';

export interface Span {
  start: number;
  labels: number[];
}

/** What belongs to one sentence, and goes when another is chosen. */
interface SentenceState {
  selected: Target;
  hovered?: Target;
  /** How far the view's animation has got. Absent when everything is shown. */
  step?: number;
  playing: boolean;
  constraints: Constraint[];
  span?: Span;
  /** A path picked from a list. */
  pickedPath?: Int32Array;
}

interface LatticeState extends SentenceState {
  choice: SentenceChoice;
  /** Kept while other sentences are looked at. */
  typedText: string;
  sentence?: Sentence;
  problem?: Problem;
  /** The past iteration asked for. */
  iteration?: number;

  view: View;
  scales: Partial<Record<View, Scale>>;
  overlays: Record<Overlay, boolean>;
  /** With many labels: a row for each, in place of the likeliest few at each position. */
  allLabels: boolean;
  byColumn: boolean;
  sideTab: SideTab;
  pathsShown: PathsShown;
  beamWidth: number;
  pathCount: number;
  rate: number;
  legalOnly: boolean;

  edits: WeightEdits;
  /** The edits as they were before each change. */
  undoStack: WeightEdits[];
}

export const FRESH_SENTENCE: SentenceState = {
  // The second token, because it has edges coming in.
  selected: nodeAt(1, BEST_LABEL),
  hovered: undefined,
  step: undefined,
  playing: false,
  constraints: [],
  span: undefined,
  pickedPath: undefined,
};

export const useLattice = create<LatticeState>(() => ({
  ...FRESH_SENTENCE,
  choice: { part: 'train', index: 0 },
  typedText: '',
  view: 'marginals',
  scales: {},
  overlays: { viterbi: true, gold: true, positions: false },
  allLabels: false,
  byColumn: false,
  sideTab: 'why',
  pathsShown: 'best',
  beamWidth: 1,
  pathCount: 5,
  rate: 0.5,
  legalOnly: false,
  edits: new Map(),
  undoStack: [],
}));

export function setView(view: View): void {
  useLattice.setState(({ sideTab, view: before }) => ({
    view,
    step: undefined,
    playing: false,
    sideTab:
      view === 'gradient'
        ? 'gradient'
        : view === 'nbest'
          ? 'paths'
          : before === 'gradient' || before === 'nbest'
            ? 'why'
            : sideTab,
  }));
}

export const select = (selected: Target): void => useLattice.setState({ selected, hovered: undefined });
export const hover = (hovered?: Target): void => useLattice.setState({ hovered });

/** Sets a pin or a ban, or lifts the one that is there. A position has one pin at most. */
export function toggleConstraint(wanted: Constraint): void {
  useLattice.setState(({ constraints }) => {
    const here = (other: Constraint) => other.position === wanted.position;
    const isSet = constraints.some(
      (other) => here(other) && other.label === wanted.label && other.kind === wanted.kind,
    );
    const rest = constraints.filter(
      (other) =>
        !here(other) || (other.label !== wanted.label && (wanted.kind === 'ban' || other.kind === 'ban')),
    );
    return { constraints: isSet ? rest : [...rest, wanted] };
  });
}
