import type { Remote } from 'comlink';
import { attempt, describeProblem, type Outcome, type Problem } from '../../engine/errors';
import type { Inputs, ModelInfo, RunUpdate } from '../../worker/protocol';
import type { Session } from '../../worker/session';
import { notify } from '../app/store';
import { ask } from '../app/worker';
import { currentInputs, useProject } from '../project/store';
import { useRun } from './store';

type ModelRequest = (session: Remote<Session>, inputs: Inputs) => Promise<Outcome<ModelInfo>>;

let requests = 0;

/** Asks the worker for a new model. If it refuses, the last model stays and the problem is returned. */
export async function replaceModel(
  preparing: string,
  request: ModelRequest,
  fileName?: string,
): Promise<Problem | undefined> {
  const ticket = ++requests;
  const { options, ...texts } = useProject.getState();
  useRun.setState({ preparing, problem: undefined });
  const inputs = attempt(currentInputs);
  const outcome = inputs.problem ? inputs : await ask((session) => request(session, inputs.value));
  if (ticket === requests) useRun.setState({ preparing: undefined });
  if (!outcome || outcome.problem) return outcome?.problem;
  const model = outcome.value;
  const state = model.origin === 'trained' ? 'running' : 'stopped';
  useRun.setState({ model, texts, options, fileName, state, stop: undefined, progress: 0, points: [] });
  notify();
  return undefined;
}

export async function train(paused = false): Promise<void> {
  const { slow } = useRun.getState();
  const problem = await replaceModel('Reading the data and finding its features', (session, inputs) =>
    session.train(inputs, { paused, slow }),
  );
  if (problem?.source === 'settings') notify(`Not trained: ${describeProblem(problem)}.`);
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

export function onUpdate({ modelId, points: arrived, ...update }: RunUpdate): void {
  useRun.setState(({ model, points }) => {
    if (modelId !== model?.id) return {};
    if (arrived.length === 0) return update;
    return { ...update, points: [...points.slice(0, arrived[0].iteration), ...arrived] };
  });
}

export function onCrash(cause: string): void {
  useRun.setState({ model: undefined, preparing: undefined, state: 'stopped', stop: undefined, points: [] });
  notify(
    `The worker crashed (${cause}) and has been restarted. Your text is safe, but the model is lost: press Train.`,
  );
}
