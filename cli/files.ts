import * as fs from 'node:fs';
import { dirname } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { getSystemErrorMap } from 'node:util';
import { checkTextSize } from '../web/engine/data/columns';
import { decodeText } from '../web/engine/data/decode';
import { InputError, type InputSource, messageOf } from '../web/engine/errors';
import { loadPatterns } from '../web/engine/features/patterns';
import { installKernels } from '../web/engine/kernels/module';
import type { AnyModel } from '../web/engine/model/any-model';
import { readModel } from '../web/engine/model/read';

export const STANDARD_INPUT = '-';

/** A file beside the bundle. */
export const builtFile = (name: string): URL => new URL(/* @vite-ignore */ name, import.meta.url);
export const readBuilt = (name: string) => fs.readFileSync(builtFile(name));

export function loadKernels(): Promise<void> {
  return installKernels(readBuilt('kernels.wasm'));
}

function cannot(verb: string, path: string, error: unknown): Error {
  const { errno = 0 } = error as NodeJS.ErrnoException;
  return new Error(`cannot ${verb} ${path}: ${getSystemErrorMap().get(errno)?.[1] ?? messageOf(error)}`);
}

async function readBytes(path: string): Promise<Uint8Array> {
  try {
    return path === STANDARD_INPUT ? await buffer(process.stdin) : fs.readFileSync(path);
  } catch (error) {
    throw cannot('read', path, error);
  }
}

export async function readModelFile(path: string, encoding?: string): Promise<AnyModel> {
  const [bytes] = await Promise.all([readBytes(path), loadPatterns()]);
  return readModel(bytes, encoding);
}

export async function readText(path: string, encoding: string, source: InputSource): Promise<string> {
  const bytes = await readBytes(path);
  checkTextSize(bytes.length, source);
  return decodeText(bytes, encoding, source);
}

/** Runs `task`, and puts the name of the file at fault before the message of any input error. */
export async function blaming<Result>(
  files: Partial<Record<InputSource, string>>,
  task: () => Promise<Result>,
  encodingOption = '--encoding',
): Promise<Result> {
  try {
    return await task();
  } catch (error) {
    const file = error instanceof InputError && files[error.problem.source];
    if (!file) throw error;
    const hint = error.problem.needsEncoding ? `, with ${encodingOption}` : '';
    throw new Error(`${file === STANDARD_INPUT ? 'standard input' : file}: ${messageOf(error)}${hint}`, {
      cause: error,
    });
  }
}

/** Fails now, not after the work, if `path` cannot be written or is one of the inputs. */
export function checkOutput(path: string, inputs: string[]): void {
  try {
    const existing = fs.statSync(path, { throwIfNoEntry: false, bigint: true });
    if (existing?.isDirectory()) throw new Error('it is a folder');
    for (const input of existing?.isFile() ? inputs : []) {
      const other = fs.statSync(input, { throwIfNoEntry: false, bigint: true });
      if (other?.ino === existing?.ino && other?.dev === existing?.dev)
        throw new Error('it is also an input');
    }
    fs.accessSync(existing ? path : dirname(path), fs.constants.W_OK);
  } catch (error) {
    throw cannot('write', path, error);
  }
}

type Parts = Iterable<string | Uint8Array>;

/** Writes every file beside its place, and only then moves them in, so a failure leaves the old ones whole. */
export async function replaceFiles(files: [path: string, parts: Parts][]): Promise<void> {
  const moves: [from: string, to: string][] = [];
  let current = '';
  try {
    for (const [path, parts] of files) {
      current = path;
      const existing = fs.statSync(path, { throwIfNoEntry: false });
      // A device or a pipe is written to, never replaced.
      if (existing && !existing.isFile()) await fs.promises.writeFile(path, parts);
      else {
        const target = existing ? fs.realpathSync(path) : path;
        const draft = `${target}.${Math.random().toString(36).slice(2, 10)}.tmp`;
        moves.push([draft, target]);
        await fs.promises.writeFile(draft, parts, { flag: 'wx', mode: existing?.mode });
      }
    }
    for (const [draft, target] of moves) fs.renameSync(draft, (current = target));
  } catch (error) {
    for (const [draft] of moves) fs.rmSync(draft, { force: true });
    throw error instanceof InputError ? error : cannot('write', current, error);
  }
}

/** Resolves once the text has left, so that lines appear as they happen. False when no one is reading. */
export function print(text: string): Promise<boolean> {
  return new Promise((resolve) => process.stdout.write(text, (error) => resolve(!error)));
}
