import { proxy, type Remote } from 'comlink';
import { Bridge } from '../../worker/bridge';
import type { Lab } from '../../worker/lab';
import { TrialPool } from '../../worker/pool';
import type { DataInputs, RunUpdate } from '../../worker/protocol';
import type { Session } from '../../worker/session';

interface Listeners {
  onUpdate(update: RunUpdate): void;
  onCrash(cause: string): void;
  onLabCrash(cause: string): void;
}

let workers: { kernels: ArrayBuffer; session: Bridge; lab: Bridge } | undefined;

export function connectWorkers(kernels: ArrayBuffer, { onUpdate, onCrash, onLabCrash }: Listeners): void {
  const session = new Bridge(kernels, { onStart: (api) => api.session.listen(proxy(onUpdate)), onCrash });
  workers = { kernels, session, lab: new Bridge(kernels, { onCrash: onLabCrash }) };
}

/** Asks the worker that holds the model. Gives nothing if it crashes. */
export async function ask<Result>(
  request: (session: Remote<Session>) => Promise<Result>,
): Promise<Result | undefined> {
  return workers?.session.call((api) => request(api.session));
}

/** Asks the worker that checks the texts, which a run never keeps waiting. */
export async function askLab<Result>(
  request: (lab: Remote<Lab>) => Promise<Result>,
): Promise<Result | undefined> {
  return workers?.lab.call((api) => request(api.lab));
}

/** A lab of one's own, holding this data. */
export const openLab = (data: DataInputs, onCrash: (cause: string) => void): Bridge =>
  new Bridge(workers!.kernels, { onStart: async ({ lab }) => lab.load(data), onCrash });

export const openPool = (data: DataInputs, size: number): TrialPool =>
  new TrialPool(workers!.kernels, data, size);
