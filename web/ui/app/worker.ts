import { Bridge, type Listeners } from '../../worker/bridge';

let bridge: Bridge | undefined;

export function connectWorker(kernels: ArrayBuffer, listeners: Listeners): void {
  bridge = new Bridge(kernels, listeners);
}

/** Gives nothing if there is no worker, or if it crashes. */
export const ask: Bridge['call'] = async (request) => bridge?.call(request);
