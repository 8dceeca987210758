// The page's side of the worker. comlink's calls to a dead worker hang, so each is raced against its death.
import { proxy, type Remote, wrap } from 'comlink';
import { messageOf } from '../engine/errors';
import type { RunUpdate } from './protocol';
import type { Session } from './session';

export interface Listeners {
  onUpdate(update: RunUpdate): void;
  onCrash(cause: string): void;
}

interface Connection {
  session: Remote<Session>;
  ready: Promise<void>;
  /** Wakes each waiting call. */
  waiting: Set<(result: undefined) => void>;
  crash(cause: string): void;
}

const IDS_PER_WORKER = 1e6;

export class Bridge {
  private connection?: Connection;
  private started = 0;

  constructor(
    private readonly kernels: ArrayBuffer,
    private readonly listeners: Listeners,
  ) {}

  /** Gives nothing if the worker crashes meanwhile, which is reported. The next call starts a new worker. */
  call<Result>(request: (session: Remote<Session>) => Promise<Result>): Promise<Result | undefined> {
    const { session, ready, waiting, crash } = (this.connection ??= this.connect());
    return new Promise((resolve) => {
      waiting.add(resolve);
      ready
        .then(() => request(session))
        .then(resolve, (error: unknown) => crash(messageOf(error)))
        .finally(() => waiting.delete(resolve));
    });
  }

  private connect(): Connection {
    const name = `crf-workbench-${Math.random()}`;
    const worker = new Worker(
      new URL('./main.ts', import.meta.url),
      /* @vite-ignore */ { type: 'module', name },
    );
    const session = wrap<Session>(worker);
    const connection: Connection = {
      session,
      ready: session.start(this.kernels, IDS_PER_WORKER * this.started++, proxy(this.listeners.onUpdate)),
      waiting: new Set(),
      crash: (cause) => {
        if (this.connection !== connection) return;
        this.connection = undefined;
        worker.terminate();
        this.listeners.onCrash(cause);
        for (const wake of connection.waiting) wake(undefined);
      },
    };
    worker.addEventListener('error', (event) =>
      connection.crash(event.message ?? 'its script could not be loaded'),
    );
    worker.addEventListener('message', ({ data }) => {
      if (data === 'alive')
        void navigator.locks.request(name, () => connection.crash('the browser ended it'));
    });
    return connection;
  }
}
