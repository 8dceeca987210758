import type { Command } from 'commander';
import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import { Crew } from '../web/engine/threads/crew';
import { MOST_THREADS, threadsByDefault } from '../web/engine/threads/shares';
import { wholeArgument } from './arguments';
import { builtFile, readBuilt } from './files';

export interface ThreadOptions {
  thread: number;
}

export function withThreadOption(command: Command): Command {
  return command.option(
    '-p, --thread <count>',
    'the most threads to use; 0 is one a core, up to 4',
    wholeArgument(0),
    0,
  );
}

/** The helpers start while the data is being read. They never keep the process alive. */
export function hireCrew({ thread }: ThreadOptions): Crew {
  const threads = Math.min(MOST_THREADS, thread || threadsByDefault(availableParallelism()));
  const helpers = Array.from({ length: threads - 1 }, () => new Worker(builtFile('cli-helper.js')));
  // The crew notices a helper that fails.
  for (const helper of helpers) helper.on('error', () => {}).unref();
  return new Crew(new WebAssembly.Module(readBuilt('kernels-shared.wasm')), helpers);
}
