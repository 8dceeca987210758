// Brings a scene back. The run is repeated so that it can go on, but the weights that were written down decide.
import { describeProblem } from '../../engine/errors';
import { t } from '../../engine/language';
import type { Sentence } from '../../worker/protocol';
import { notify, useApp } from '../app/store';
import { ask } from '../app/worker';
import { useCompare } from '../compare/store';
import { chooseSentence } from '../lattice/follow';
import { FRESH_SENTENCE, useLattice } from '../lattice/store';
import { scalesOf, type View } from '../lattice/views';
import { useCurrent } from '../project/current';
import { cancel, replaceModel, setSlow, train } from '../training/actions';
import { useRun } from '../training/store';
import { modelBytes, MOST_REPLAY_SECONDS } from './capture';
import type { Marks, Scene } from './schema';
import { correctionsOf, withScores } from './sentence';
import { until } from './until';

/** A test of whether the user has gone on to another project or model since now. */
function watchForChange(): () => boolean {
  const identity = () => `${useCurrent.getState().opened} ${useRun.getState().model?.id}`;
  const before = identity();
  return () => identity() !== before;
}

/** Resolves to whether the run is still the page's. */
async function replay({ end, iteration }: NonNullable<Scene['run']>): Promise<boolean> {
  setSlow(false);
  await train(end !== 'finished');
  const hasChanged = watchForChange();
  const rest = () => until(() => hasChanged() || useRun.getState().state !== 'running');
  const reached = () => useRun.getState().points.length - 1;
  const isPaused = () => !hasChanged() && useRun.getState().state === 'paused';
  await rest();
  while (end !== 'finished' && isPaused() && reached() < iteration) {
    const from = reached();
    void ask((session) => session.step());
    await until(() => !isPaused() || reached() > from);
    await rest();
  }
  if (end === 'cancelled' && isPaused()) {
    cancel();
    await until(() => !isPaused());
  }
  return !hasChanged();
}

async function restoreModel({ run, opened }: Scene, model?: Uint8Array): Promise<void> {
  if (run && !(model && run.seconds > MOST_REPLAY_SECONDS)) {
    const { opened: project } = useCurrent.getState();
    if (!(await replay(run)) || !model) return;
    const trained = useRun.getState().model && (await modelBytes());
    const isSame = trained?.length === model.length && trained.every((byte, k) => byte === model[k]);
    if (isSame || useCurrent.getState().opened !== project) return;
  }
  if (opened && !model)
    notify(
      t`The sender's model, ${opened.name}, did not fit in the link. Open its file to see their numbers.`,
    );
  if (!model) return;
  const file = new Blob([model as BlobPart]);
  const problem = await replaceModel(
    t`Reading the model`,
    (session, inputs) =>
      session.openModel(
        file,
        'utf-8',
        opened?.hasData === false ? { ...inputs, data: '', test: '' } : inputs,
      ),
    opened?.name ?? t`the model as it was trained`,
  );
  if (problem) notify(t`The link's model was not opened: ${describeProblem(problem)}.`);
}

function marksWithin({ selected, constraints, span, pickedPath, step }: Marks, { rows, labels }: Sentence) {
  const fits = ({ position = 0, label = 0, previous = 0 }: Record<string, number | undefined>) =>
    position < rows.length && Math.max(label, previous) < labels.length;
  const fitsFrom = (start: number, path: number[]) =>
    path.every((label, k) => fits({ position: start + k, label }));
  const { kind: _, ...place } = selected;
  return {
    ...FRESH_SENTENCE,
    ...(fits(place) && { selected }),
    step,
    constraints: constraints.filter(({ position, label }) => fits({ position, label })),
    span: span && fitsFrom(span.start, span.labels) ? span : undefined,
    pickedPath:
      pickedPath?.length === rows.length && fitsFrom(0, pickedPath) ? Int32Array.from(pickedPath) : undefined,
  };
}

async function editsOf({ edits }: Scene, modelId: number): Promise<[number, number][]> {
  const texts = edits.map(([text]) => text);
  const starts =
    edits.length > 0 && (await ask(async (session) => session.findWeights(modelId, texts)))?.value;
  return edits.flatMap(([, place, value], k) =>
    starts && starts[k] >= 0 ? [[starts[k] + place, value] as [number, number]] : [],
  );
}

/** The project must be open, and `model` is the file of the scene's model. */
export async function restoreScene(scene: Scene, model?: Uint8Array): Promise<void> {
  const { panel, expanded, display, iteration } = scene;
  const scales = Object.entries(display.scales).filter(([view, scale]) =>
    scalesOf(view as View).includes(scale),
  );
  useApp.setState({ panel, expanded });
  if (scene.compare) useCompare.setState(scene.compare);
  useLattice.setState({ ...display, scales: Object.fromEntries(scales) });
  const { opened } = useCurrent.getState();
  await restoreModel(scene, model);
  const modelId = useRun.getState().model?.id;
  if (modelId === undefined || useCurrent.getState().opened !== opened) return;

  const hasChanged = watchForChange();
  const edits = await editsOf(scene, modelId);
  if (hasChanged()) return;
  useLattice.setState({ iteration, problem: undefined });
  const before = useLattice.getState().sentence;
  chooseSentence({ ...scene.sentence });
  await until(
    () => hasChanged() || useLattice.getState().problem || useLattice.getState().sentence !== before,
  );
  if (hasChanged()) return;
  const found = useLattice.getState().sentence;
  if (!found) return useLattice.setState({ edits: new Map(edits) });
  const sentence = withScores(found, scene);
  const corrections = correctionsOf(sentence, scene);
  useLattice.setState({
    ...marksWithin(scene.marks, sentence),
    sentence,
    edits: new Map([...corrections, ...edits]),
  });
  if (corrections.length > 0)
    notify(
      t`Training here gave other weights than the link's, so this sentence has the link's own, as edits. Numbers elsewhere may differ from the sender's.`,
    );
  else if (sentence !== found)
    notify(
      t`Training here gave another model than the link's, so this sentence has the link's own scores until you leave it. Numbers elsewhere may differ from the sender's.`,
    );
}
