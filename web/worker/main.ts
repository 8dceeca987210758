import { expose, proxy } from 'comlink';
import { installKernels } from '../engine/kernels/module';
import { setCatalogue } from '../engine/language';
import { Lab } from './lab';
import { Session } from './session';

// The lock is held for as long as this worker lives, so the page learns of a death that fires no event.
// A frame whose storage is blocked gets no lock.
void navigator.locks
  ?.request(self.name, () => {
    postMessage('alive');
    return new Promise(() => {});
  })
  .catch(() => {});

/** The page starts this script several times: once for its session, and again for each lab. */
const api = { installKernels, setCatalogue, session: proxy(new Session()), lab: proxy(new Lab()) };
export type Api = typeof api;

expose(api);
