import { t } from '../../engine/language';
import { IS_EMBEDDED } from '../app/embedding';
import { notify, useApp } from '../app/store';
import { useExercise } from '../exercises/store';
import { useLessons } from '../lessons/store';
import { useCurrent } from '../project/current';
import { fetchText } from '../project/fetch';
import { readProjectFile } from '../project/file';
import type { Project } from '../project/schema';
import { ropesOf, useProject } from '../project/store';
import { directVisit, leaveVisit, visitProject } from '../project/visit';
import { fileAddressOf } from './address';
import { decodeLink } from './codec';
import { fileIdOf } from './file-id';
import { ensureProject } from './follow';
import { readFragment } from './fragment';
import { restoreScene } from './restore';
import type { Link } from './schema';
import { useLinks } from './store';
import { until } from './until';

let latest: AbortController | undefined;

/** Gives nothing if the user declines. */
async function fetchProject(address: string, opening: AbortController): Promise<Project | undefined> {
  const url = fileAddressOf(address);
  const { signal } = opening;
  const decline = () => opening.abort();
  await ensureProject();
  try {
    if (url.origin !== location.origin)
      await new Promise<void>((agree, reject) => {
        signal.addEventListener('abort', reject);
        useLinks.setState({ wanted: { url, agree, decline } });
      });
    useLinks.setState({ wanted: { url, decline } });
    return readProjectFile(await fetchText(url.href, signal));
  } catch (error) {
    if (signal.aborted) return undefined;
    throw error;
  } finally {
    if (useLinks.getState().wanted?.decline === decline) useLinks.setState({ wanted: undefined });
  }
}

function dropFragment(fragment: string): void {
  if (location.hash === fragment && !IS_EMBEDDED)
    history.replaceState(history.state, '', location.pathname + location.search);
}

/** A reload opens the link again, until the user has left it or made it their own. */
function keepFragmentWhileShown(fragment: string, { project, file }: Link): void {
  const place = () => {
    const { id, visit } = useCurrent.getState();
    const { open, lesson, step } = useLessons.getState();
    const exercise = !project && !file && [useApp.getState().panel, useExercise.getState()];
    return JSON.stringify([id, visit, open && [lesson, step], exercise]);
  };
  const shown = place();
  void until(() => place() !== shown).then(() => dropFragment(fragment));
}

/** Resolves to whether the step is on screen. */
async function enterLesson({ id, step }: NonNullable<Link['lesson']>): Promise<boolean> {
  useLessons.setState({ open: true, lesson: id, step, isSetUp: false });
  const isThere = () => useLessons.getState().open && useLessons.getState().lesson === id;
  await until(() => useLessons.getState().isSetUp || !isThere());
  return isThere();
}

/** Changes nothing once the visited project has been left or made the user's own. */
async function setSources(project: Partial<Project>, opened: number): Promise<void> {
  const sources = await ropesOf(project);
  const current = useCurrent.getState();
  if (current.opened === opened && current.visit) directVisit(() => useProject.setState(sources));
}

export async function openLink(fragment: string): Promise<void> {
  latest?.abort();
  const opening = (latest = new AbortController());
  const { code, file } = readFragment(fragment) ?? {};
  const link: Link = code === undefined ? { file } : decodeLink(code);
  const { earlier, exercise } = link;
  let { scene, model } = link;
  const lesson = IS_EMBEDDED ? undefined : link.lesson;
  notify();
  if (scene?.run && !model && !scene.weights && !scene.scores)
    notify(t`This link holds no weights, so its numbers may differ slightly from the sender's.`);

  let project: Partial<Project> | undefined = link.project;
  if (link.file !== undefined) {
    const fetched = await fetchProject(link.file, opening);
    if (!fetched) return dropFragment(fragment);
    project = { ...fetched, ...project, data: fetched.data, test: fetched.test };
    if (link.fileId !== undefined && link.fileId !== fileIdOf(fetched)) {
      // They may be another sentence's now, and a model trained on the old data is not this project's.
      if (scene?.run) model = undefined;
      scene &&= { ...scene, weights: undefined, scores: undefined };
      notify(
        t`The project file's data is not what this link was made with, so the sentence and the numbers may differ from the sender's.`,
      );
    }
  }
  await (project ? visitProject({ ...project, ...earlier }, lesson ? 'lesson' : 'link') : leaveVisit());
  if (!lesson && useLessons.getState().open && !IS_EMBEDDED) useLessons.setState({ open: false });
  await ensureProject();
  if (lesson && (await enterLesson(lesson)) && project)
    await setSources({ ...project, ...earlier }, useCurrent.getState().opened);
  if (opening.signal.aborted) return;
  if (exercise) {
    useExercise.setState(exercise);
    useApp.setState({ panel: 'Exercises' });
  }
  useLinks.setState({ panel: scene?.panel ?? useApp.getState().panel });
  keepFragmentWhileShown(fragment, link);

  const { opened } = useCurrent.getState();
  if (scene) await restoreScene(scene, model);
  if (earlier && project) {
    const changed = Object.entries(project).filter(([part]) => part in earlier);
    await setSources(Object.fromEntries(changed), opened);
  }
}
