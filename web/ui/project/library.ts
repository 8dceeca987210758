// Opening, making and deleting projects. Opening one never replaces another's text.
import { t } from '../../engine/language';
import { markOpened, projectOfTab, save, startAutosave } from './autosave';
import { type Current, currentProject, newId, useCurrent } from './current';
import { deleteProject, type Entry, listEntries, readProject } from './database';
import { type Example, FIRST_EXAMPLE } from './examples';
import type { Project } from './schema';
import { DEFAULT_OPTIONS, ropesOf, useProject } from './store';

/** Projects that were closed while the store was failing. They last as long as the tab. */
const unstored = new Map<string, { entry: Entry; project: Project }>();

export const BLANK: Project = {
  get name() {
    return t`New project`;
  },
  data: '',
  test: '',
  template: 'U00:%x[0,0]\nB\n',
  options: DEFAULT_OPTIONS,
  reading: {},
  runs: [],
  testSets: [],
};

export async function listProjects(): Promise<Entry[]> {
  const stored = await listEntries().catch(() => []);
  return [...Array.from(unstored.values(), ({ entry }) => entry), ...stored];
}

export async function show(
  project: Project,
  entry: Pick<Entry, 'id' | 'revision' | 'example'>,
  visit?: Current['visit'],
): Promise<void> {
  const sources = await ropesOf(project);
  // The editors stay open while a save is under way, and what is typed then must be saved too.
  for (let saved; useCurrent.getState().id && saved !== useProject.getState(); await save())
    saved = useProject.getState();
  const leaving = useCurrent.getState();
  let { id } = leaving;
  if (leaving.saveFault && !leaving.example && !leaving.visit) {
    id = newId();
    unstored.set(id, {
      entry: { id, name: t`${leaving.name} (not saved)`, revision: 0, updated: Date.now() },
      project: currentProject(),
    });
  }
  unstored.delete(entry.id);
  // The change of texts below is no edit to a visited project.
  useCurrent.setState({ visit: undefined });
  useProject.setState(sources);
  const { name, runs, testSets } = project;
  useCurrent.setState({
    id: entry.id,
    example: entry.example,
    name,
    runs: runs.toSorted((a, b) => a.time - b.time),
    testSets,
    opened: leaving.opened + 1,
    visit,
    home: visit && (leaving.home ?? id),
  });
  markOpened(entry.revision);
  void save();
}

export const createProject = (project: Project, example?: string): Promise<void> =>
  show(project, { id: newId(), revision: 0, example });

export async function openProject(id: string): Promise<void> {
  const found = unstored.get(id) ?? (await readProject(id));
  if (!found) throw new Error(t`it has been deleted`);
  await show(found.project, found.entry);
}

/** Goes back to an unedited copy if there is one, so that copies do not pile up. */
export async function openExample({ key, name, load }: Example, signal?: AbortSignal): Promise<void> {
  const copy = (await listProjects()).find(({ example }) => example === key);
  await (copy
    ? openProject(copy.id)
    : createProject({ ...BLANK, name: name(), ...(await load(signal)) }, key));
}

export async function removeProject(id: string): Promise<void> {
  if (!unstored.delete(id)) await deleteProject(id);
}

export const startSaving = (): void => startAutosave(() => unstored.size > 0);

/** The wanted project, or else the one last edited, or else the first example. */
export async function openLastProject(wanted = projectOfTab()): Promise<void> {
  const entries = await listProjects();
  const last = entries.find(({ id }) => id === wanted) ?? entries[0];
  const first = async () =>
    createProject(
      { ...BLANK, name: FIRST_EXAMPLE.name(), ...(await FIRST_EXAMPLE.load()) },
      FIRST_EXAMPLE.key,
    );
  await (last ? openProject(last.id).catch(first) : first());
}
