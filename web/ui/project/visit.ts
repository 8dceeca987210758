// Showing a lesson's or a link's project without touching the user's stored work.
import { t } from '../../engine/language';
import { markOpened, save } from './autosave';
import { type Current, newId, useCurrent } from './current';
import { BLANK, openLastProject, show } from './library';
import type { Project } from './schema';
import { type Sources, useProject } from './store';

type Visit = NonNullable<Current['visit']>;

// Changing the settings is what a lesson asks for, and not work to keep.
const KEPT: Record<Visit, (keyof Sources)[]> = {
  lesson: ['data', 'test', 'template'],
  link: ['data', 'test', 'template', 'options', 'reading'],
};

let stopWatching: (() => void) | undefined;
let isDirected = false;

/** Makes the visited project one of the user's own. */
export function keepVisit(): void {
  const { visit, name } = useCurrent.getState();
  if (!visit) return;
  useCurrent.setState({ visit: undefined, name: t`${name} (my copy)` });
  markOpened(0);
  void save();
}

/** Shows a project, unstored until the user edits it. */
export async function visitProject(project: Partial<Project>, visit: Visit = 'lesson'): Promise<void> {
  await show({ ...BLANK, ...project }, { id: newId(), revision: 0 }, visit);
  stopWatching?.();
  stopWatching = useProject.subscribe((sources, before) => {
    if (!isDirected && KEPT[visit].some((part) => sources[part] !== before[part])) keepVisit();
  });
}

/** Runs changes to the visited project that are a lesson's and not the user's. */
export function directVisit(change: () => void): void {
  isDirected = true;
  try {
    change();
  } finally {
    isDirected = false;
  }
}

/** Brings back the project that was open before the visit. */
export async function leaveVisit(): Promise<void> {
  const { home } = useCurrent.getState();
  if (home !== undefined) await openLastProject(home || undefined);
}
