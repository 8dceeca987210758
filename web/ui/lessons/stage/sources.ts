// A step's project, and the model trained from it.
import { describeProblem } from '../../../engine/errors';
import { t } from '../../../engine/language';
import { quoted } from '../../../engine/wording';
import { notify, useApp } from '../../app/store';
import { checkNow } from '../../project/checks';
import { useCurrent } from '../../project/current';
import { EXAMPLES } from '../../project/examples';
import type { Project } from '../../project/schema';
import { DEFAULT_OPTIONS, ropeOf, useProject } from '../../project/store';
import { directVisit, visitProject } from '../../project/visit';
import { setSlow, train } from '../../training/actions';
import { useRun } from '../../training/store';
import type { Setup } from '../content/schema';
import { until } from './watch';

const SOURCE_KEYS = ['example', 'data', 'test', 'template', 'settings', 'untrained'] as const;

export const changesSources = (change: Setup): boolean => SOURCE_KEYS.some((key) => key in change);

/** What the last step was given, so that the next need not train the same model again. */
let last: { wanted: string; state: unknown[] } | undefined;

function state(): unknown[] {
  const run = useRun.getState();
  return [useProject.getState(), useCurrent.getState().visit, run.model, run.points.length, run.state];
}

async function textsOf({ example, data, test, template }: Setup): Promise<Partial<Project>> {
  const found = EXAMPLES.find(({ key }) => key === example);
  if (example !== undefined && !found)
    throw new Error(t`${quoted(example)} is not one of ${EXAMPLES.map(({ key }) => key).join(', ')}`);
  const given = Object.entries({ data, test, template }).filter(([, text]) => text !== undefined);
  return { ...(await found?.load()), ...Object.fromEntries(given) };
}

async function trainAndWait(untrained: boolean, signal: AbortSignal): Promise<void> {
  notify();
  setSlow(false);
  await train(untrained);
  signal.throwIfAborted();
  const { problem, sources } = useRun.getState();
  if (sources !== useProject.getState())
    throw new Error(
      problem
        ? t`its model cannot be trained (${problem.source}: ${describeProblem(problem)})`
        : (useApp.getState().notice ?? t`its model cannot be trained`),
    );
  await Promise.all([checkNow(), until(() => useRun.getState().state !== 'running', signal)]);
}

export async function openSources(name: string, setup: Setup, signal: AbortSignal): Promise<void> {
  const wanted = JSON.stringify([name, ...SOURCE_KEYS.map((key) => setup[key])]);
  if (last?.wanted === wanted && state().every((part, k) => part === last!.state[k])) return;
  const texts = await textsOf(setup);
  signal.throwIfAborted();
  await visitProject({ ...texts, name, options: { ...DEFAULT_OPTIONS, ...setup.settings } });
  signal.throwIfAborted();
  await trainAndWait(!!setup.untrained, signal);
  last = { wanted, state: state() };
}

/** Changes only what is named, so that the reader's other edits stay. */
export async function changeSources(change: Setup, signal: AbortSignal): Promise<void> {
  const texts = await textsOf(change);
  signal.throwIfAborted();
  directVisit(() =>
    useProject.setState(({ options }) => ({
      ...Object.fromEntries(
        (['data', 'test', 'template'] as const).flatMap((name) =>
          texts[name] === undefined ? [] : [[name, ropeOf(texts[name])]],
        ),
      ),
      options: { ...options, ...change.settings },
    })),
  );
  await trainAndWait(!!change.untrained, signal);
}
