import { create } from 'zustand';
import { describeProblem, messageOf, type Problem } from '../../engine/errors';
import {
  crossValidation,
  learningCurve,
  leaveOneOut,
  type NamedTrial,
  penaltySweep,
} from '../../engine/experiments/studies';
import { type Suggestion, suggestLines } from '../../engine/experiments/suggest';
import type { Trial, TrialResult } from '../../engine/experiments/trial';
import { t } from '../../engine/language';
import type { TrialPool } from '../../worker/pool';
import { openPool } from '../app/worker';
import { checkNow, useChecks } from '../project/checks';
import { useCurrent } from '../project/current';
import { dataInputsOf, settingsOf, type Sources } from '../project/store';

export type StudyName = 'suggest' | 'worth' | 'sweep' | 'folds' | 'curve';

export interface Study {
  /** What it was run on. */
  sources: Sources;
  state: 'running' | 'done' | 'cancelled' | 'failed';
  fault?: string;
  finished: number;
  trials: (NamedTrial & { result?: TrialResult })[];
  suggestions: Suggestion[];
}

interface Experiments {
  shown: StudyName;
  studies: Partial<Record<StudyName, Study>>;
  /** Whether to suggest only lines that CRF++ can use. */
  forCrfpp: boolean;
  folds: number;
  norm: 'l1' | 'l2';
}

export const useExperiments = create<Experiments>(() => ({
  shown: 'suggest',
  studies: {},
  forCrfpp: false,
  folds: 5,
  norm: 'l2',
}));

const [MOST_WORKERS, MEMORY_BUDGET] = [4, 2.5e9];

interface Job {
  pool?: TrialPool;
  isCancelled: boolean;
}

let running: Job | undefined;

export function cancelStudy(): void {
  if (running) running.isCancelled = true;
  running?.pool?.stop();
}

useCurrent.subscribe(({ opened }, before) => {
  if (opened === before.opened) return;
  cancelStudy();
  useExperiments.setState({ studies: {} });
});

function trialsOf(name: StudyName, base: Trial): NamedTrial[] {
  const { folds, norm } = useExperiments.getState();
  if (name === 'suggest') return [];
  return {
    worth: () => leaveOneOut(base),
    sweep: () => penaltySweep(base, norm),
    folds: () => crossValidation(base, folds),
    curve: () => learningCurve(base),
  }[name]();
}

function describeIn(problem: Problem): string {
  const cause = describeProblem(problem);
  if (problem.source === 'data') return t`in the data, ${cause}`;
  return problem.source === 'template' ? t`in the template, ${cause}` : cause;
}

export async function startStudy(name: StudyName): Promise<void> {
  if (running) return;
  const job: Job = (running = { isCancelled: false });
  const sources = await checkNow();
  const set = (study: Study) =>
    useExperiments.setState(({ studies }) => ({ studies: { ...studies, [name]: study } }));
  const update = (change: (study: Study) => Partial<Study>) => {
    const study = useExperiments.getState().studies[name];
    if (study) set({ ...study, ...change(study) });
  };
  set({ sources, state: 'running', finished: 0, trials: [], suggestions: [] });

  try {
    const { data, dataProblem, template } = useChecks.getState();
    const fault = template?.faults[0];
    const problem = dataProblem ?? (fault && { ...fault, source: 'template' as const }) ?? template?.problem;
    if (sources.options.model !== 'crf')
      throw new Error(t`experiments train CRFs, so choose the CRF as the model`);
    if (problem || !data || !template?.size)
      throw new Error(problem ? describeIn(problem) : t`the texts could not be checked`);

    const workers = Math.min(
      navigator.hardwareConcurrency,
      MOST_WORKERS,
      Math.floor(MEMORY_BUDGET / (2 * template.size.bytes)),
    );
    const pool = (job.pool = openPool(dataInputsOf(sources), Math.max(1, workers)));
    const base = { template: sources.template.toString(), settings: settingsOf(sources.options) };
    const trials = trialsOf(name, base);
    update(() => ({ trials }));
    await pool.run(trials, (result, index) =>
      update((study) => ({
        finished: study.finished + 1,
        trials: study.trials.with(index, { ...trials[index], result }),
      })),
    );
    if (name === 'suggest') {
      const run = (batch: Trial[]) =>
        pool.run(batch, () => update(({ finished }) => ({ finished: finished + 1 })));
      for await (const suggestion of suggestLines(base, data.shape, useExperiments.getState().forCrfpp, run))
        update(({ suggestions }) => ({ suggestions: [...suggestions, suggestion] }));
    }
    update(() => ({ state: 'done' }));
  } catch (error) {
    update(() => (job.isCancelled ? { state: 'cancelled' } : { state: 'failed', fault: messageOf(error) }));
  }
  job.pool?.stop();
  running = undefined;
}
