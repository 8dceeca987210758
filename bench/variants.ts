// Tasks made from another by changing its files.
import { readFileSync, writeFileSync } from 'node:fs';
import { scratchFile } from './command-line';
import type { Task } from './task';

let count = 0;

export function edited(task: Task, file: 'template' | 'train', edit: (text: string) => string): Task {
  const path = scratchFile(`${file}-${count++}.txt`);
  writeFileSync(path, edit(readFileSync(task[file], 'utf8')));
  return { ...task, [file]: path };
}

/** Ten copies. Each has its own spelling of the words that occur once, so the features grow too. */
export function tenTimes(text: string): string {
  const counts = new Map<string, number>();
  for (const [word] of text.matchAll(/^\S+/gm)) counts.set(word, (counts.get(word) ?? 0) + 1);
  const copy = (k: number) =>
    text.replace(/^\S+/gm, (word) => (counts.get(word) === 1 ? `${word}${k}` : word));
  return Array.from({ length: 10 }, (_, k) => copy(k)).join('\n');
}
