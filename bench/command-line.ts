import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Task, Timing } from './task';

export const CLI = 'build/cli.js';

// Node would read these certificates at every start, and the workbench opens no connection.
const { NODE_EXTRA_CA_CERTS: _, ...env } = process.env;
const REPORT_MEMORY =
  'data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS))';

let scratch: string | undefined;

/** In a folder that goes when the benchmark ends. */
export function scratchFile(name: string): string {
  if (!scratch) process.on('exit', () => rmSync(scratch!, { recursive: true }));
  return join((scratch ??= mkdtempSync(join(tmpdir(), 'crf-bench-'))), name);
}

/** From starting the process to its exit. */
export function timed(args: string[], nodeArgs: string[] = []) {
  const started = performance.now();
  const { status, stdout, stderr } = spawnSync(process.execPath, [...nodeArgs, CLI, ...args], {
    env,
    encoding: 'utf8',
    maxBuffer: 2 ** 30,
  });
  if (status !== 0) throw new Error(stderr);
  return { seconds: (performance.now() - started) / 1000, output: stdout, errors: stderr };
}

function learnArguments({ template, train, l1, tolerance, iterations, threads }: Task): string[] {
  const options = {
    '-a': l1 ? 'CRF-L1' : iterations && 'lbfgs',
    '-e': tolerance,
    '-m': iterations,
    '-p': threads,
  };
  const given = Object.entries(options).flatMap(([flag, value]) => (value ? [flag, String(value)] : []));
  return ['learn', ...given, template, train, scratchFile('model')];
}

export function timeCommandLine(task: Task): Timing {
  rmSync(scratchFile('model'), { force: true });
  const { seconds, output } = timed(learnArguments(task));
  const lines = [...output.matchAll(/ obj=(\S+).* passes=(\d+) seconds=(\S+)/g)].map((line) =>
    line.slice(1).map(Number),
  );
  const [[, firstPasses, start], [objective, passes, end]] = [lines[0], lines.at(-1)!];
  return { seconds, objective, secondsEachPass: (end - start) / (passes - firstPasses) };
}

export function peakBytes(task: Task): number {
  return (
    1024 * Number(timed(learnArguments(task), ['--import', REPORT_MEMORY]).errors.trim().split('\n').at(-1))
  );
}
