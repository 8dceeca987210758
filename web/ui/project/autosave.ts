import { Text } from '@codemirror/state';
import { messageOf } from '../../engine/errors';
import { t } from '../../engine/language';
import { notify } from '../app/store';
import { newId, useCurrent } from './current';
import { type Parts, writeProject } from './database';
import { stringOf, useProject } from './store';

// Above this, saving on every keystroke would slow the typing.
const LARGE_TEXT = 500_000;
const LARGE_DELAY_MS = 1500;

/** What the store holds of the open project, as the very objects that were written. */
let saved: { parts: Parts; name: string; revision: number } = { parts: new Map(), name: '', revision: 0 };
let saving: Promise<void> = Promise.resolve();
let isQueued = false;
let timer: ReturnType<typeof setTimeout> | undefined;

function currentParts(): Parts {
  const { runs, testSets } = useCurrent.getState();
  return new Map<string, unknown>([
    ...Object.entries(useProject.getState()),
    ...runs.map((run) => [`run:${run.id}`, run] as const),
    ...testSets.map((testSet) => [`testSet:${testSet.id}`, testSet] as const),
  ]);
}

function unsaved(parts = currentParts()) {
  const changed = [...new Set([...parts.keys(), ...saved.parts.keys()])].filter(
    (part) => parts.get(part) !== saved.parts.get(part),
  );
  // Runs from two tabs never clash, so only other changes are edits.
  return {
    changed,
    isEdited: useCurrent.getState().name !== saved.name || changed.some((part) => !part.includes(':')),
  };
}

/** Says that the project just opened is in the store at this revision, or with 0, is new. */
export function markOpened(revision: number): void {
  const { id, name, visit } = useCurrent.getState();
  saved = { parts: revision > 0 ? currentParts() : new Map(), name, revision };
  if (!visit) rememberTab(id);
}

// Each tab keeps to its own project over a reload. Unlike sessionStorage, history is never switched off.
const rememberTab = (id: string) => history.replaceState({ project: id }, '');
export const projectOfTab = (): string | undefined => (history.state as { project?: string } | null)?.project;

const storable = (part: unknown) => (part instanceof Text ? stringOf(part) : part);

async function write(): Promise<void> {
  if (useCurrent.getState().visit) return;
  const [parts, before] = [currentParts(), saved];
  const { changed, isEdited } = unsaved(parts);
  if (changed.length === 0 && !isEdited) return;
  const { id, name, example } = useCurrent.getState();
  const values = new Map(changed.map((part) => [part, storable(parts.get(part))]));
  // Another tab may have deleted a new run's test set, along with its own last run on it.
  for (const { id: runId, tested } of useCurrent.getState().runs) {
    const testSet = `testSet:${tested?.testSetId}`;
    if (tested && values.has(`run:${runId}`)) values.set(testSet, parts.get(testSet));
  }
  const revision = before.revision + +isEdited;
  const isWritten = await (isEdited
    ? writeProject(id, values, before.revision, { id, name, example, revision, updated: Date.now() })
    : writeProject(id, values));
  if (saved !== before) return;
  if (isWritten) return void (saved = { parts, name, revision });

  const copy = t`${name} (copy)`;
  useCurrent.setState({ id: newId(), name: copy, example: undefined });
  markOpened(0);
  await write();
  notify(
    t`Another tab has changed “${name}”, so this tab's work is now saved as “${copy}”. Nothing was lost.`,
  );
}

/** Resolves when all changes so far have been written, or have failed to be. */
export function save(): Promise<void> {
  clearTimeout(timer);
  if (isQueued) return saving;
  isQueued = true;
  return (saving = saving.then(async () => {
    isQueued = false;
    let saveFault;
    try {
      await write();
    } catch (error) {
      saveFault =
        error instanceof DOMException && error.name === 'QuotaExceededError'
          ? t`the browser's storage is full`
          : t`the browser's storage is unavailable (${messageOf(error)})`;
    }
    if (saveFault !== useCurrent.getState().saveFault) useCurrent.setState({ saveFault });
  }));
}

let hasOtherWork = () => false;

function isAllSaved(): boolean {
  const { example, visit } = useCurrent.getState();
  return !hasOtherWork() && Boolean(visit || example || !unsaved().isEdited);
}

/** Stores what is unsaved. Resolves to false if a reload would still lose some of it. */
export const saveAll = (): Promise<boolean> => save().then(isAllSaved);

export function startAutosave(isOtherWorkUnsaved: () => boolean): void {
  hasOtherWork = isOtherWorkUnsaved;
  useProject.subscribe((sources, before) => {
    clearTimeout(timer);
    const isLarge = (['data', 'test'] as const).some(
      (name) => sources[name] !== before[name] && before[name].length > LARGE_TEXT,
    );
    if (isLarge) timer = setTimeout(save, LARGE_DELAY_MS);
    else void save();
    if (useCurrent.getState().example) useCurrent.setState({ example: undefined });
  });
  useCurrent.subscribe(
    ({ name, runs }, before) => void ((name !== before.name || runs !== before.runs) && save()),
  );
  document.addEventListener('visibilitychange', () => void save());
  addEventListener('beforeunload', (event) => {
    if (isAllSaved()) return;
    void save();
    event.preventDefault();
  });
}
