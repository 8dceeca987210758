import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export const CLI = 'build/cli.js';

/** From starting the process to its exit, with the model written. */
export function timeCommandLine(folder: string): { seconds: number; objective: number } {
  const scratch = mkdtempSync(join(tmpdir(), 'crf-bench-'));
  try {
    const started = performance.now();
    const files = [join(folder, 'template'), join(folder, 'train.txt'), join(scratch, 'model')];
    const log = execFileSync(process.execPath, [CLI, 'learn', ...files], { encoding: 'utf8' });
    return {
      seconds: (performance.now() - started) / 1000,
      objective: Number([...log.matchAll(/ obj=(\S+)/g)].at(-1)![1]),
    };
  } finally {
    rmSync(scratch, { recursive: true });
  }
}
