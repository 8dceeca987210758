// What a step sets in the Compare and Experiments panels.
import { compareModels, raceOptimisers, stopContest, useCompare } from '../../compare/store';
import { cancelStudy, startStudy, useExperiments } from '../../experiments/store';
import { useApp } from '../../app/store';
import type { Setup } from '../content/schema';
import { until } from './watch';

export async function resetStudies(signal: AbortSignal): Promise<void> {
  stopContest('models');
  stopContest('race');
  cancelStudy();
  await until(
    () => Object.values(useExperiments.getState().studies).every(({ state }) => state !== 'running'),
    signal,
  );
  useCompare.setState(useCompare.getInitialState(), true);
  useExperiments.setState(useExperiments.getInitialState(), true);
}

export function changeStudies({ models, race, landscape, sweep }: Setup): void {
  if (models) useCompare.setState({ shown: 'Models', chosenModels: models });
  if (race) useCompare.setState({ shown: 'Race', chosenOptimisers: race });
  if (sweep) useExperiments.setState({ shown: 'sweep', norm: sweep });
  if (!landscape) return;
  const { optimisers, ...change } = landscape;
  useCompare.setState((state) => ({
    shown: 'Landscape',
    chosenOptimisers: optimisers ?? state.chosenOptimisers,
    landscape: { ...state.landscape, ...change },
  }));
}

/** Presses Start in the panel that shows, and waits for the end. */
export async function startShown(): Promise<void> {
  if (useApp.getState().panel === 'Experiments') return startStudy(useExperiments.getState().shown);
  return useCompare.getState().shown === 'Race' ? raceOptimisers() : compareModels();
}
