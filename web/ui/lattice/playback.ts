import { useEffect } from 'react';
import { useLattice } from './store';
import type { Timeline } from './timeline';

export function stepBy(timeline: Timeline, direction: 1 | -1): void {
  if (timeline.last === 0) return;
  useLattice.setState(({ step, byColumn }) => ({
    step: timeline.move(step, direction, byColumn),
    playing: false,
    hovered: undefined,
  }));
}

export function pauseOrPlay({ last }: Timeline): void {
  if (last === 0) return;
  useLattice.setState(({ playing, step }) => ({
    playing: !playing,
    step: step === undefined || (!playing && step >= last) ? 0 : step,
    hovered: undefined,
  }));
}

/** Advances the animation while it plays. Long ones go faster. */
export function usePlayback(timeline: Timeline): void {
  const playing = useLattice((state) => state.playing);
  const step = useLattice((state) => state.step);
  useEffect(() => {
    if (!playing) return undefined;
    const { view, byColumn } = useLattice.getState();
    const delay = view === 'gradient' ? 2600 : byColumn || timeline.last <= 40 ? 1100 : 350;
    const timer = setTimeout(() => {
      const next = timeline.move(step, 1, byColumn);
      useLattice.setState({ step: next, playing: next < timeline.last });
    }, delay);
    return () => clearTimeout(timer);
  }, [playing, step, timeline]);
}
