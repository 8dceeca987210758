import { expose } from 'comlink';
import { Session } from './session';

// The lock is held for as long as this worker lives, so the page learns of a death that fires no event.
void navigator.locks?.request(self.name, () => {
  postMessage('alive');
  return new Promise(() => {});
});

expose(new Session());
