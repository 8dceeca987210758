// The page's side of a worker. comlink's calls to a dead worker hang, so each is raced against its death.
import { type Remote, wrap } from 'comlink';
import { messageOf } from '../engine/errors';
import { type Catalogue, currentCatalogue, t } from '../engine/language';
import type { Api } from './main';

interface Hooks {
  /** Runs before any call, each time that the worker is started. */
  onStart?(api: Remote<Api>): Promise<unknown>;
  onCrash(cause: string): void;
}

interface Connection {
  worker: Worker;
  api: Remote<Api>;
  ready: Promise<unknown>;
  /** The last that the worker was given. */
  catalogue?: Catalogue;
  /** Wakes each waiting call. */
  waiting: Set<(result: undefined) => void>;
}

/** Messages arrive in order, so the worker has the page's language before it hears the next request. */
function shareLanguage(connection: Connection): void {
  if (connection.catalogue === currentCatalogue()) return;
  connection.catalogue = currentCatalogue();
  void connection.api.setCatalogue(connection.catalogue);
}

export class Bridge {
  private connection?: Connection;

  constructor(
    private readonly kernels: ArrayBuffer,
    private readonly hooks: Hooks,
  ) {}

  /** Gives nothing if the worker crashes or is stopped meanwhile. The next call starts a new one. */
  call<Result>(request: (api: Remote<Api>) => Promise<Result>): Promise<Result | undefined> {
    const connection = (this.connection ??= this.connect());
    shareLanguage(connection);
    return new Promise((resolve) => {
      connection.waiting.add(resolve);
      connection.ready
        .then(() => request(connection.api))
        .then(resolve, (error: unknown) => this.crash(connection, messageOf(error)))
        .finally(() => connection.waiting.delete(resolve));
    });
  }

  /** Ends the worker at once, whatever it is doing. */
  stop(): void {
    const { connection } = this;
    this.connection = undefined;
    connection?.worker.terminate();
    connection?.waiting.forEach((wake) => wake(undefined));
  }

  private crash(connection: Connection, cause: string): void {
    if (this.connection !== connection) return;
    this.stop();
    this.hooks.onCrash(cause);
  }

  private connect(): Connection {
    const name = `crf-workbench-${Math.random()}`;
    const worker = new Worker(
      new URL('./main.ts', import.meta.url),
      /* @vite-ignore */ { type: 'module', name },
    );
    const api = wrap<Api>(worker);
    const ready = api.installKernels(this.kernels).then(() => this.hooks.onStart?.(api));
    const connection: Connection = { worker, api, ready, waiting: new Set() };
    worker.addEventListener('error', (event) =>
      this.crash(connection, event.message ?? t`its script could not be loaded`),
    );
    worker.addEventListener('message', ({ data }) => {
      if (data === 'alive')
        void navigator.locks.request(name, () => this.crash(connection, t`the browser ended it`));
    });
    return connection;
  }
}
