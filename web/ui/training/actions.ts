import type { Remote } from 'comlink';
import { attempt, describeProblem, type Outcome, type Problem } from '../../engine/errors';
import { t } from '../../engine/language';
import type { Inputs, ModelInfo, RunUpdate } from '../../worker/protocol';
import type { Session } from '../../worker/session';
import { notify } from '../app/store';
import { ask } from '../app/worker';
import { inputsOf, useProject } from '../project/store';
import { recordRun } from '../runs/record';
import { useRun } from './store';

type ModelRequest = (session: Remote<Session>, inputs: Inputs) => Promise<Outcome<ModelInfo>>;

let requests = 0;
let forgottenUpTo = 0;

/** Asks the worker for a new model. If it refuses, the last model stays and the problem is returned. */
export async function replaceModel(
  preparing: string,
  request: ModelRequest,
  fileName?: string,
): Promise<Problem | undefined> {
  const ticket = ++requests;
  const sources = useProject.getState();
  useRun.setState({ preparing, problem: undefined, asked: sources });
  const inputs = attempt(() => inputsOf(sources));
  const outcome = inputs.problem ? inputs : await ask((session) => request(session, inputs.value));
  if (ticket === requests) useRun.setState({ preparing: undefined });
  if (!outcome || outcome.problem) return outcome?.problem;
  if (ticket <= forgottenUpTo) return undefined;
  const model = outcome.value;
  const state = model.origin === 'trained' ? 'running' : 'stopped';
  useRun.setState({
    model,
    sources,
    runId: undefined,
    fileName,
    state,
    stop: undefined,
    progress: 0,
    points: [],
  });
  return undefined;
}

export async function train(paused = false): Promise<void> {
  const { slow } = useRun.getState();
  const problem = await replaceModel(t`Reading the data and finding its features`, (session, inputs) =>
    session.train(inputs, { paused, slow }),
  );
  if (problem?.source === 'settings') notify(t`Not trained: ${describeProblem(problem)}.`);
  else useRun.setState({ problem });
}

export function setPaused(paused: boolean): void {
  void ask((session) => session.setPace({ paused }));
}

export function setSlow(slow: boolean): void {
  useRun.setState({ slow });
  void ask((session) => session.setPace({ slow }));
}

/** One iteration. With no run under way, it starts one and stops at iteration 0. */
export function step(): void {
  const { state, preparing } = useRun.getState();
  void (state === 'stopped' && !preparing ? train(true) : ask((session) => session.step()));
}

export function cancel(): void {
  void ask((session) => session.cancel());
}

export function onUpdate({ modelId, points: arrived, result, ...update }: RunUpdate): void {
  const { model, points } = useRun.getState();
  if (modelId !== model?.id) return;
  useRun.setState({
    ...update,
    points: arrived.reduce(
      (kept, point) => (kept.length > point.iteration ? kept.with(point.iteration, point) : [...kept, point]),
      points,
    ),
  });
  if (result) recordRun(result);
}

export function forgetModel(): void {
  if (useRun.getState().state !== 'stopped') cancel();
  forgottenUpTo = requests;
  useRun.setState({ ...useRun.getInitialState(), slow: useRun.getState().slow }, true);
}

export function onCrash(cause: string): void {
  forgetModel();
  notify(
    t`The worker crashed (${cause}) and has been restarted. Your text is safe, but the model is lost: press Train.`,
  );
}
