import sharedKernelsUrl from '../../build/kernels-shared.wasm?url';
import { Crew } from '../engine/threads/crew';
import { threadsByDefault } from '../engine/threads/shares';

// With less data than this, most jobs would end before they gained from a second thread.
const FEWEST_TOKENS = 5000;

function startHelper(): Promise<Worker> {
  const worker = new Worker(new URL('./helper.ts', import.meta.url), { type: 'module' });
  return new Promise((resolve, reject) => {
    worker.onmessage = () => resolve(worker);
    worker.onerror = reject;
    // Chromium holds messages back until this thread has heard that the script ran, which it cannot while it
    // waits on shared memory. An answer proves that they get through.
    worker.postMessage('ready?');
  });
}

/** Keeps one crew waiting, since a worker can start only while its parent is idle. */
export class Crews {
  private module?: Promise<WebAssembly.Module>;
  private waiting?: Promise<Crew | undefined>;

  /** Whether data of this size gets a crew. If so, one is made ready. */
  expect(tokens: number): boolean {
    const isWorthIt = tokens >= FEWEST_TOKENS && crossOriginIsolated && navigator.hardwareConcurrency > 1;
    // Where the helpers cannot be loaded, one thread does the work.
    if (isWorthIt) this.waiting ??= this.hire().catch(() => undefined);
    return isWorthIt;
  }

  /** The crew is the caller's, until it is given back. */
  async take(tokens: number): Promise<Crew | undefined> {
    if (!this.expect(tokens)) return undefined;
    const { waiting } = this;
    this.waiting = undefined;
    return waiting;
  }

  giveBack(crew?: Crew): void {
    if (!crew) return;
    if (crew.hasWorked || this.waiting) crew.disband();
    else this.waiting = Promise.resolve(crew);
    this.expect(Infinity);
  }

  private async hire(): Promise<Crew> {
    const module = await (this.module ??= fetch(sharedKernelsUrl)
      .then((response) => response.arrayBuffer())
      .then((bytes) => WebAssembly.compile(bytes)));
    const length = threadsByDefault(navigator.hardwareConcurrency) - 1;
    return new Crew(module, await Promise.all(Array.from({ length }, startHelper)));
  }
}
