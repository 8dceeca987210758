import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export const CLI = 'build/cli.js';

export function withScratchFile<Result>(task: (path: string) => Result): Result {
  const folder = mkdtempSync(join(tmpdir(), 'crf-bench-'));
  try {
    return task(join(folder, 'model'));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** From starting the process to its exit. */
export function timed(args: string[]): { seconds: number; output: string } {
  const started = performance.now();
  const output = execFileSync(process.execPath, [CLI, ...args], { encoding: 'utf8', maxBuffer: 2 ** 30 });
  return { seconds: (performance.now() - started) / 1000, output };
}

export function timeCommandLine(folder: string): { seconds: number; objective: number } {
  const { seconds, output } = withScratchFile((model) =>
    timed(['learn', join(folder, 'template'), join(folder, 'train.txt'), model]),
  );
  return { seconds, objective: Number([...output.matchAll(/ obj=(\S+)/g)].at(-1)![1]) };
}
