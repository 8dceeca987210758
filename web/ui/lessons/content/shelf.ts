// The lessons that the site lists, and the one opened from disk.
import { messageOf } from '../../../engine/errors';
import { t } from '../../../engine/language';
import { describeFault, INDEX, textOf } from './files';
import { checkSize, readIndex, readLesson } from './read';
import type { Lesson } from './schema';

const FROM_DISK = 'file:';
const DISK_KEY = 'crf-workbench-lesson-file-1';

const fromDisk = new Map<string, string>();

export const fileOf = (id: string): string =>
  id.startsWith(FROM_DISK) ? id.slice(FROM_DISK.length) : `${id}.yaml`;

/** Throws with a message for the reader. */
export async function loadLesson(id: string): Promise<Lesson> {
  const file = fileOf(id);
  if (!id.startsWith(FROM_DISK)) return readLesson(file, await textOf(file));
  const text = fromDisk.get(id) ?? sessionStorage.getItem(`${DISK_KEY} ${id}`);
  if (text === null) throw new Error(describeFault(file, t`it was opened from disk; open it again`));
  return readLesson(file, text);
}

export interface Shelved {
  id: string;
  lesson?: Lesson;
  fault?: string;
}

export const listIds = async (): Promise<string[]> =>
  readIndex(INDEX, await textOf(INDEX)).map((file) => file.replace(/\.yaml$/, ''));

/** A faulty lesson takes no other with it. */
export async function listLessons(): Promise<Shelved[]> {
  return Promise.all(
    (await listIds()).map((id) =>
      loadLesson(id).then(
        (lesson) => ({ id, lesson }),
        (error: unknown) => ({ id, fault: messageOf(error) }),
      ),
    ),
  );
}

/** Checks a file and keeps it for this tab. Gives its id. */
export async function shelveFile(file: File): Promise<string> {
  checkSize(file.name, file.size);
  let text;
  try {
    text = new TextDecoder('utf-8', { fatal: true }).decode(await file.arrayBuffer());
  } catch {
    throw new Error(describeFault(file.name, t`it is not UTF-8 text`));
  }
  readLesson(file.name, text);
  const id = FROM_DISK + file.name;
  fromDisk.set(id, text);
  try {
    sessionStorage.setItem(`${DISK_KEY} ${id}`, text);
  } catch {
    // It then lasts until a reload.
  }
  return id;
}
