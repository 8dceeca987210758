// Showing a lesson's or a link's project without touching the user's stored work.
import { t } from '../../engine/language';
import { IS_EMBEDDED } from '../app/embedding';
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
/** Brings back the model, edits and view that the user had at home. */
let restoreHome: (() => Promise<void>) | undefined;
let moving: Promise<unknown> = Promise.resolve();

/** Arrivals and departures happen in the order asked. */
function inTurn(move: () => Promise<void>): Promise<void> {
  const next = moving.then(move);
  moving = next.catch(() => undefined);
  return next;
}

/** Makes the visited project one of the user's own. */
export function keepVisit(): void {
  const { visit, name, home } = useCurrent.getState();
  if (!visit || IS_EMBEDDED) return;
  // A lesson goes on, and still ends at home.
  useCurrent.setState({
    visit: undefined,
    name: t`${name} (my copy)`,
    home: visit === 'lesson' ? home : undefined,
  });
  markOpened(0);
  void save();
}

/** Shows a project, unstored until the user edits it. */
export const visitProject = (project: Partial<Project>, visit: Visit = 'lesson'): Promise<void> =>
  inTurn(async () => {
    const { home, opened } = useCurrent.getState();
    if (home === undefined)
      restoreHome = opened > 0 ? await (await import('../links/home')).rememberScene() : undefined;
    await show({ ...BLANK, ...project }, { id: newId(), revision: 0 }, visit);
    stopWatching?.();
    stopWatching = useProject.subscribe((sources, before) => {
      if (!isDirected && KEPT[visit].some((part) => sources[part] !== before[part])) keepVisit();
    });
  });

/** Runs changes to the visited project that are a lesson's or a link's, and not the user's. */
export function directVisit(change: () => void): void {
  isDirected = true;
  try {
    change();
  } finally {
    isDirected = false;
  }
}

/** Brings back the project that was open before the visit, as it was left. */
export const leaveVisit = (): Promise<void> =>
  inTurn(async () => {
    const { home } = useCurrent.getState();
    if (home === undefined) return;
    await openLastProject(home || undefined);
    if (useCurrent.getState().id === home) await restoreHome?.();
    restoreHome = undefined;
  });
