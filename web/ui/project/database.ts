// Projects in IndexedDB. Each text, run and test set is its own record, so that a save writes only what changed.
import { type DBSchema, type IDBPDatabase, openDB } from 'idb';
import type { Project, SavedRun } from './schema';

const DATABASE_VERSION = 1;

export interface Entry {
  id: string;
  name: string;
  updated: number;
  /** Goes up with every edit saved, which is how a second tab's edits are noticed. */
  revision: number;
  /** The example that this is, until it is edited. */
  example?: string;
}

/** `data`, `test`, `template`, `options`, `reading`, and `run:ID` or `testSet:ID`. Undefined deletes one. */
export type Parts = Map<string, unknown>;

interface Schema extends DBSchema {
  entries: { key: string; value: Entry };
  parts: { key: [project: string, part: string]; value: unknown };
}

let opening: Promise<IDBPDatabase<Schema>> | undefined;

function database(): Promise<IDBPDatabase<Schema>> {
  return (opening ??= openDB<Schema>('crf-workbench', DATABASE_VERSION, {
    upgrade(created) {
      created.createObjectStore('entries', { keyPath: 'id' });
      created.createObjectStore('parts');
    },
    // A newer release in another tab wants to upgrade it.
    blocking: () => void opening?.then((open) => open.close()),
  }));
}

// Arrays sort after strings.
const partsOf = (id: string) => IDBKeyRange.bound([id, ''], [id, []]);

export async function listEntries(): Promise<Entry[]> {
  return (await (await database()).getAll('entries')).toSorted((a, b) => b.updated - a.updated);
}

export async function readProject(id: string): Promise<{ entry: Entry; project: Project } | undefined> {
  const transaction = (await database()).transaction(['entries', 'parts']);
  const parts = transaction.objectStore('parts');
  const [entry, keys, values] = await Promise.all([
    transaction.objectStore('entries').get(id),
    parts.getAllKeys(partsOf(id)),
    parts.getAll(partsOf(id)),
  ]);
  if (!entry) return undefined;
  const all = (prefix: string) => values.filter((_, k) => keys[k][1].startsWith(prefix));
  const singles = Object.fromEntries(
    keys.map(([, part], k) => [part, values[k]]).filter(([part]) => !String(part).includes(':')),
  );
  return {
    entry,
    project: { ...singles, name: entry.name, runs: all('run:'), testSets: all('testSet:') } as Project,
  };
}

/**
 * Writes the parts, and with `entry` also the project's entry. Writes nothing and returns false if the stored
 * project is not the one that the change was made to: `revision` is 0 for a new one, and absent for any.
 */
export async function writeProject(
  id: string,
  parts: Parts,
  revision?: number,
  entry?: Entry,
): Promise<boolean> {
  const transaction = (await database()).transaction(['entries', 'parts'], 'readwrite');
  const [entries, store] = [transaction.objectStore('entries'), transaction.objectStore('parts')];
  const stored = await entries.get(id);
  if (revision === undefined ? !stored : (stored?.revision ?? 0) !== revision) return false;
  const inUse = [...parts.values()].includes(undefined) ? await testSetsInUse() : [];
  async function testSetsInUse() {
    const runs = (await store.getAll(IDBKeyRange.bound([id, 'run:'], [id, 'run;']))) as SavedRun[];
    return runs.filter((run) => !parts.has(`run:${run.id}`)).map((run) => `testSet:${run.tested?.testSetId}`);
  }
  const done = transaction.done;
  try {
    await Promise.all([
      done,
      entry && entries.put(entry),
      // A test set stays for as long as another tab's run refers to it.
      ...[...parts].map(([part, value]) =>
        value === undefined ? inUse.includes(part) || store.delete([id, part]) : store.put(value, [id, part]),
      ),
    ]);
  } catch (error) {
    // A full store shows itself as the reason for the transaction's abort.
    done.catch(() => undefined);
    throw transaction.error ?? error;
  }
  return true;
}

export async function deleteProject(id: string): Promise<void> {
  const transaction = (await database()).transaction(['entries', 'parts'], 'readwrite');
  await Promise.all([
    transaction.objectStore('entries').delete(id),
    transaction.objectStore('parts').delete(partsOf(id)),
    transaction.done,
  ]);
}
