import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { expect, onTestFinished } from 'vitest';

export const CLI = resolve('build/cli.js');

/** A folder holding `files` that goes away after the test, and the command line run inside it. */
export function sandbox(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'crf-workbench-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  const run = (args, input = '') =>
    spawnSync(process.execPath, [CLI, ...args], { cwd: folder, input, encoding: 'utf8', maxBuffer: 2 ** 28 });
  return { folder, run, path: (name) => join(folder, name) };
}

export const reported = (stdout, name) => Number(new RegExp(`Number of ${name}: (\\d+)`).exec(stdout)[1]);
export const lastObjective = (stdout) => Number([...stdout.matchAll(/ obj=(\S+)/g)].at(-1)[1]);

/** Compares tagged output with CRF++'s: the same text, numbers to 1e-4, and tied paths in either order. */
export function expectSameTagging(actual, expected) {
  const NUMBER = /\d\.\d{6}/g;
  const blocks = (text) =>
    text.split('\n\n').map((block) => ({
      words: block.replace(/^# \d+ /, '# ').replace(NUMBER, ''),
      numbers: (block.match(NUMBER) ?? []).map(Number),
    }));
  expect(actual.match(/^# \d+ /gm)).toEqual(expected.match(/^# \d+ /gm));
  const [ours, theirs] = [blocks(actual), blocks(expected)];
  expect(ours).toHaveLength(theirs.length);
  const close = (a, b) => Math.abs(a - b) <= 1e-4;
  theirs.forEach((block, index) => {
    const tied = ours.filter(
      (other, at) => at === index || (Math.abs(at - index) < 10 && close(other.numbers[0], block.numbers[0])),
    );
    expect(
      tied.some(
        (other) => other.words === block.words && other.numbers.every((x, k) => close(x, block.numbers[k])),
      ),
      block.words,
    ).toBe(true);
    if (block.numbers.length > 0) expect(close(ours[index].numbers[0], block.numbers[0])).toBe(true);
  });
}
