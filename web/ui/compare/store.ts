// Models and optimisers are trained one at a time, in a lab of their own, so that their times are fair.
import { create } from 'zustand';
import { range } from '../../engine/arrays';
import { attempt, describeProblem, type Outcome } from '../../engine/errors';
import type { fitModel, peekAt } from '../../engine/experiments/family';
import type { RaceCurve } from '../../engine/experiments/race';
import { t } from '../../engine/language';
import { type Algorithm, type ModelKind, type Settings, usesTemplates } from '../../engine/training/settings';
import type { Bridge } from '../../worker/bridge';
import { notify } from '../app/store';
import { openLab } from '../app/worker';
import { useCurrent } from '../project/current';
import { dataInputsOf, settingsOf, type Sources, useProject } from '../project/store';
import type { LandscapeSetup } from './descent';

export type Summary = ReturnType<typeof fitModel>['summary'];
export type Peek = ReturnType<typeof peekAt>;

/** What each entrant gave: a result, or why it could not take part. */
export interface Contest<Name extends string, Result> {
  sources: Sources;
  entrants: Name[];
  results: Partial<Record<Name, Result | string>>;
  isRunning: boolean;
}

interface CompareState {
  shown: 'Models' | 'Race' | 'Landscape';
  chosenModels: ModelKind[];
  chosenOptimisers: Algorithm[];
  models?: Contest<ModelKind, Summary>;
  race?: Contest<Algorithm, RaceCurve>;
  peek?: Peek;
  landscape: LandscapeSetup;
}

export const RACE_SECONDS = 5;
/** Tight enough that the best entrant marks the optimum, and that the curves run on past 0.1%. */
export const RACE_TOLERANCE = 1e-6;

export const useCompare = create<CompareState>(() => ({
  shown: 'Models',
  chosenModels: ['crf', 'hmm', 'memm', 'bilstm', 'bilstm-crf'],
  chosenOptimisers: ['lbfgs', 'bfgs', 'gd', 'sgd', 'iis', 'gis'],
  landscape: { l1: 0, l2: 0.3, start: [-2, 2.5], rate: 0 },
}));

const labs: { models?: Bridge; race?: Bridge } = {};

export function stopContest(key: 'models' | 'race'): void {
  labs[key]?.stop();
  labs[key] = undefined;
  useCompare.setState((state) => ({ [key]: state[key] && { ...state[key], isRunning: false } }));
}

useCurrent.subscribe(({ opened }, before) => {
  if (opened === before.opened) return;
  for (const key of ['models', 'race'] as const) stopContest(key);
  useCompare.setState({ models: undefined, race: undefined, peek: undefined });
});

async function hold<Name extends string, Result>(
  key: 'models' | 'race',
  entrants: Name[],
  enter: (
    lab: Bridge,
    name: Name,
    template: string,
    settings: Settings,
  ) => Promise<Outcome<Result> | undefined>,
) {
  stopContest(key);
  const sources = useProject.getState();
  const { value: settings, problem } = attempt(() => settingsOf(sources.options));
  if (problem) return notify(t`Not started: ${describeProblem(problem)}.`);
  const lab = (labs[key] = openLab(dataInputsOf(sources), (cause) => {
    stopContest(key);
    notify(t`The comparison's worker crashed (${cause}).`);
  }));
  let contest: Contest<Name, Result> = { sources, entrants, results: {}, isRunning: true };
  for (const name of entrants) {
    useCompare.setState({ [key]: contest });
    const outcome = await enter(lab, name, sources.template.toString(), settings);
    if (!outcome || labs[key] !== lab) return;
    contest = {
      ...contest,
      results: {
        ...contest.results,
        [name]: outcome.problem ? describeProblem(outcome.problem) : outcome.value,
      },
    };
  }
  useCompare.setState({ [key]: { ...contest, isRunning: false } });
}

export async function compareModels(): Promise<void> {
  useCompare.setState({ peek: undefined });
  await hold('models', useCompare.getState().chosenModels, async (bridge, model, template, settings) => {
    const outcome = await bridge.call(async ({ lab }) =>
      lab.fit(template, { ...settings, model, algorithm: 'fast', rate: 0 }),
    );
    if (outcome?.value) await peekAtSentence();
    return outcome;
  });
}

/** Stopping a comparison ends its worker, and with it the models. */
export const hasModels = () => !!labs.models;

export const disputedIn = ({ rows, views }: Peek) =>
  range(rows.length).filter((i) => views.some(({ path }) => path[i] !== views[0].path[i]));

export async function peekAtSentence(index?: number): Promise<void> {
  const peek = await labs.models?.call(async ({ lab }) => lab.peek(index));
  if (peek) useCompare.setState({ peek });
}

export async function raceOptimisers(): Promise<void> {
  // The fastest always runs, to mark the optimum.
  const entrants: Algorithm[] = ['fast', ...useCompare.getState().chosenOptimisers];
  await hold('race', entrants, (bridge, algorithm, template, settings) => {
    const model = usesTemplates(settings.model) ? settings.model : 'crf';
    return bridge.call(async ({ lab }) =>
      lab.race(
        template,
        {
          ...settings,
          model,
          algorithm,
          rate: algorithm === settings.algorithm ? settings.rate : 0,
          tolerance: RACE_TOLERANCE,
          maxIterations: 5000,
        },
        RACE_SECONDS,
      ),
    );
  });
  if (!useCompare.getState().race?.isRunning) stopContest('race');
}
