import { sameSources, useProject } from '../project/store';
import { useRun } from '../training/store';
import { captureScene, modelBytes, MOST_REPLAY_SECONDS } from './capture';
import { restoreScene } from './restore';

/** Notes the user's model, edits and view, which no project stores. Gives the way to bring them back. */
export async function rememberScene(): Promise<() => Promise<void>> {
  const scene = await captureScene();
  const { model, sources } = useRun.getState();
  // A warm start cannot be repeated, since the run that it started from is gone.
  const isRepeatable =
    scene.run &&
    !model?.isWarm &&
    scene.run.seconds <= MOST_REPLAY_SECONDS &&
    sameSources(useProject.getState(), sources);
  if (!model || isRepeatable) return () => restoreScene(scene);
  const bytes = await modelBytes();
  return () => restoreScene({ ...scene, run: undefined, iteration: undefined }, bytes);
}
