// Gathers all that is drawn: the view's numbers, the rows, the paths, and how far an animation has got.
import { useMemo } from 'react';
import { useShallow } from 'zustand/react/shallow';
import { t } from '../../engine/language';
import { beamSearch, fallsOffAt } from '../../engine/lattice/beam';
import { bestPaths } from '../../engine/lattice/best-paths';
import type { Constraint } from '../../engine/lattice/constraints';
import { bestLabels, logPathProbability } from '../../engine/lattice/probability';
import type { Path } from '../../engine/lattice/scores';
import { BLUE, GOLD, GREEN, ORANGE, VIOLET } from '../common/colours';
import type { Analysis } from './analysis';
import { type Readings, readingsOf, type Subject } from './readings';
import { allRows, FEW_LABELS, rankedRows, type Rows } from './rows';
import { type Span, useLattice } from './store';
import { BEST_LABEL, nodeAt, positionOf, type Target } from './target';
import { type Frame, GRADIENT_PHASES, Timeline } from './timeline';
import { scalesOf } from './views';

export const PATH_STYLES = {
  viterbi: { colour: GREEN, width: 4, dash: undefined, offset: 0 },
  gold: { colour: GOLD, width: 3, dash: '7 4', offset: 5 },
  positions: { colour: VIOLET, width: 3, dash: '2 3', offset: -6 },
  beam: { colour: ORANGE, width: 3, dash: '11 3 2 3', offset: -6 },
  picked: { colour: BLUE, width: 3, dash: '4 2', offset: -11 },
};

export const pathName = (kind: keyof typeof PATH_STYLES): string =>
  ({
    viterbi: t`Viterbi`,
    gold: t`Gold`,
    positions: t`Best at each position`,
    beam: t`Beam`,
    picked: t`Picked`,
  })[kind];

export interface DrawnPath {
  kind: keyof typeof PATH_STYLES;
  path: Path;
  /** The first position to draw. */
  from: number;
}

export interface Picture extends Subject {
  readings: Readings;
  rows: Rows;
  paths: DrawnPath[];
  timeline: Timeline;
  step?: number;
  frame: Frame;
  phase?: (typeof GRADIENT_PHASES)[number];
  selected: Target;
  constraints: Constraint[];
  span?: Span;
  /** Whether there are conditions that this view leaves out. */
  ignoresConditions: boolean;
  /** The position at which the Viterbi path leaves the beam, or -1. */
  fallsOffAt: number;
}

export function rankPaths({ scores, posterior, best }: Analysis, count: number) {
  return bestPaths(scores, best, count).map((path) => ({
    path,
    logProbability: logPathProbability(scores, posterior, path),
  }));
}

function useSubject(given: Analysis, phase: Picture['phase']): Subject {
  const { view, chosenScale, beamWidth, pathCount, rate } = useLattice(
    useShallow(({ view, scales, beamWidth, pathCount, rate }) => ({
      view,
      chosenScale: scales[view],
      beamWidth,
      pathCount,
      rate,
    })),
  );
  return useMemo(() => {
    const scale = chosenScale ?? scalesOf(view)[0];
    if (view === 'beam') return { analysis: given, view, scale, beam: beamSearch(given.scores, beamWidth) };
    if (view === 'nbest') return { analysis: given, view, scale, ranked: rankPaths(given, pathCount) };
    if (view !== 'gradient') return { analysis: given, view, scale };
    // Training knows nothing of pins and bans.
    const { free } = given;
    if (free.withoutGradient || phase === 'before') return { analysis: free, view: 'marginals', scale };
    if (phase === 'updated') return { analysis: free.afterUpdate(rate), view: 'marginals', scale };
    return {
      analysis: free,
      view,
      scale,
      counts: phase === 'observed' || phase === 'expected' ? phase : undefined,
    };
  }, [given, view, chosenScale, beamWidth, pathCount, rate, phase]);
}

/** An update can be shown only where the scores are sums of weights. */
const hasUpdate = ({ withoutGradient, sentence }: Analysis) => !withoutGradient && !sentence.fixedScores;

function resolve(target: Target, { length, best }: Analysis): Target {
  if (target.kind !== 'node' || target.label !== BEST_LABEL) return target;
  const position = positionOf(target, length);
  return nodeAt(position, best.path[position]);
}

export function usePicture(given: Analysis): Picture {
  const { view, step, overlays, allLabels, chosen, constraints, span, pickedPath } = useLattice(
    useShallow(({ view, step, overlays, allLabels, selected, constraints, span, pickedPath }) => ({
      view,
      step,
      overlays,
      allLabels,
      chosen: selected,
      constraints,
      span,
      pickedPath,
    })),
  );
  const phase =
    view === 'gradient' && step !== undefined && hasUpdate(given) ? GRADIENT_PHASES[step] : undefined;
  const subject = useSubject(given, phase);
  const readings = useMemo(() => readingsOf(subject), [subject]);
  const { analysis, beam } = subject;

  const wholePaths = useMemo(() => {
    const { isPossible, best, sentence, scores, posterior } = analysis;
    const paths = {
      viterbi: isPossible && overlays.viterbi && best.path,
      gold: overlays.gold && sentence.gold,
      beam: beam && beam.path.length > 0 && beam.path,
      picked: pickedPath,
      positions: isPossible && overlays.positions && bestLabels(scores, posterior),
    };
    return Object.entries(paths).flatMap(([kind, path]) =>
      path ? [{ kind: kind as DrawnPath['kind'], path }] : [],
    );
  }, [analysis, beam, overlays, pickedPath]);

  const selected = useMemo(() => resolve(chosen, analysis), [chosen, analysis]);
  const rows = useMemo(() => {
    if (allLabels || analysis.labelCount <= FEW_LABELS) return allRows(analysis.labelCount);
    const ends =
      selected.kind === 'edge'
        ? [selected, nodeAt(selected.position - 1, selected.previous)]
        : selected.kind === 'node'
          ? [selected]
          : [];
    const pins = constraints.filter(({ kind }) => kind === 'pin');
    return rankedRows(
      subject,
      [analysis.best, ...wholePaths, ...(subject.ranked ?? [])].map(({ path }) => path),
      [...ends, ...pins],
    );
  }, [allLabels, analysis, subject, wholePaths, selected, constraints]);

  return useMemo(() => {
    const timeline = new Timeline(
      view === 'gradient' && !hasUpdate(analysis) ? 'marginals' : view,
      analysis.length,
      rows,
    );
    const frame = timeline.frame(step, beam?.path ?? analysis.best.path);
    // While a search is under way, the path that it will find is not given away.
    const searched = frame.stage !== 'complete' && view;
    const paths = wholePaths.flatMap(({ kind, path }) =>
      kind === searched
        ? [{ kind, path, from: frame.knownFrom }]
        : !searched || (searched === 'beam' && kind === 'viterbi')
          ? [{ kind, path, from: 0 }]
          : [],
    );
    const fallsOff = beam && analysis.isPossible ? fallsOffAt(beam, analysis.best.path) : -1;
    return {
      ...subject,
      readings,
      rows,
      paths,
      timeline,
      step,
      frame,
      phase,
      selected,
      constraints: analysis.free === analysis ? [] : constraints,
      span,
      fallsOffAt: fallsOff,
      ignoresConditions: view === 'gradient' && given.free !== given,
    };
  }, [
    subject,
    analysis,
    beam,
    view,
    readings,
    rows,
    wholePaths,
    step,
    phase,
    selected,
    constraints,
    span,
    given,
  ]);
}

/** What the formula explains: what is pointed at, or else the animation's step, or else the selection. */
export function useActiveTarget({ frame, selected }: Picture): Target | undefined {
  const hovered = useLattice((state) => state.hovered);
  return hovered ?? (frame.stage === 'waiting' ? undefined : (frame.focus ?? selected));
}
