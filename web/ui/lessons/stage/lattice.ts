// What a step sets in the lattice panel.
import { describeProblem } from '../../../engine/errors';
import { t } from '../../../engine/language';
import { IMPOSSIBLE } from '../../../engine/model/hand-made';
import { quoted } from '../../../engine/wording';
import type { SentenceChoice } from '../../../worker/protocol';
import type { Analysis } from '../../lattice/analysis';
import { editWeights } from '../../lattice/edits';
import { chooseSentence } from '../../lattice/follow';
import { setView, useLattice } from '../../lattice/store';
import type { Target } from '../../lattice/target';
import { useRun } from '../../training/store';
import type { Setup } from '../content/schema';
import { wordsOf } from '../values/expression';
import { cellNamed, labelNamed, pathNamed, positionNamed, weightNamed } from '../values/places';
import { currentAnalysis, until } from './watch';

type State = Partial<ReturnType<typeof useLattice.getState>>;

const SIDES: Record<NonNullable<Setup['side']>, State> = {
  none: {},
  why: { sideTab: 'why' },
  best: { sideTab: 'paths', pathsShown: 'best' },
  all: { sideTab: 'paths', pathsShown: 'all' },
  samples: { sideTab: 'paths', pathsShown: 'samples' },
  counts: { sideTab: 'gradient' },
  whatIf: { sideTab: 'whatIf' },
};

function choiceOf({ train, test, text, repeat = 1 }: NonNullable<Setup['sentence']>): SentenceChoice {
  if (text) return { part: 'typed', text: `${text} `.repeat(repeat).trim() };
  return test ? { part: 'test', index: test - 1 } : { part: 'train', index: train! - 1 };
}

/** Resolves when the lattice has the sentence with the model's latest weights. */
export async function showSentence(wanted: Setup['sentence'], signal: AbortSignal): Promise<void> {
  const { sentence: old, choice } = useLattice.getState();
  useLattice.setState({ problem: undefined, iteration: undefined });
  chooseSentence(wanted ? choiceOf(wanted) : { ...choice });
  await until(() => {
    const { sentence, problem } = useLattice.getState();
    return sentence !== old || !!problem || !useRun.getState().model;
  }, signal);
  const { problem } = useLattice.getState();
  if (problem) throw new Error(describeProblem(problem));
}

function targetNamed(analysis: Analysis, text: string): Target {
  const words = wordsOf(text);
  if (text === 'start' || text === 'stop') return { kind: text };
  return words.length < 2
    ? { kind: 'token', position: positionNamed(analysis, text) }
    : cellNamed(analysis, words);
}

function setWeights(analysis: Analysis, weights: NonNullable<Setup['weights']>): void {
  editWeights(
    Object.entries(weights).flatMap(([text, byLabels]) =>
      Object.entries(byLabels).map(([labels, weight]): [number, number] => [
        analysis.sentence.modelIndices[weightNamed(analysis, [text, ...wordsOf(labels)])],
        Math.max(IMPOSSIBLE, Math.min(-IMPOSSIBLE, weight)),
      ]),
    ),
  );
}

function pinOf(analysis: Analysis, text: string) {
  const cell = targetNamed(analysis, text);
  if (cell.kind !== 'node') throw new Error(t`${quoted(text)} is not a position and a label`);
  return { kind: 'pin' as const, position: cell.position, label: cell.label };
}

function spanOf(analysis: Analysis, text: string) {
  const [first = '', ...names] = wordsOf(text);
  const start = positionNamed(analysis, first);
  positionNamed(analysis, String(start + names.length), start + 1);
  return { start, labels: names.map((name) => labelNamed(analysis, name)) };
}

export function resetLattice(): void {
  const { sentence, choice } = useLattice.getState();
  useLattice.setState(
    {
      ...useLattice.getInitialState(),
      sentence,
      choice,
      typedText: choice.part === 'typed' ? choice.text : '',
    },
    true,
  );
}

/** Sets what is named and leaves the rest. */
export function changeLattice(change: Setup): void {
  const { weights, view, scale, frame, select, paths, pick, side, pins, span, legalOnly, beamWidth, rate } =
    change;
  const set = (state: State) => useLattice.setState(state);
  const analysis = () => {
    const found = currentAnalysis();
    if (!found) throw new Error(t`the lattice has no sentence`);
    return found;
  };
  if (weights) setWeights(analysis(), weights);
  if (view) setView(view);
  if (scale) useLattice.setState((state) => ({ scales: { ...state.scales, [state.view]: scale } }));
  if (frame !== undefined) set({ step: frame ?? undefined, playing: false });
  if (side) set(SIDES[side]);
  if (legalOnly !== undefined) set({ legalOnly });
  if (beamWidth) set({ beamWidth });
  if (rate !== undefined) set({ rate });
  if (pins) set({ constraints: pins.map((pin) => pinOf(analysis(), pin)) });
  if (span) set({ span: spanOf(analysis(), span) });
  if (select) set({ selected: targetNamed(analysis(), select), hovered: undefined });
  if (pick) set({ pickedPath: pathNamed(analysis(), wordsOf(pick), useLattice.getState().beamWidth) });
  if (paths)
    set({
      overlays: {
        viterbi: paths.includes('viterbi'),
        gold: paths.includes('gold'),
        positions: paths.includes('positions'),
      },
    });
}
