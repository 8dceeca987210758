// Writes down what is on screen.
import { useApp } from '../app/store';
import { ask } from '../app/worker';
import { useCompare } from '../compare/store';
import { useLattice } from '../lattice/store';
import { useRun } from '../training/store';
import { display, type Scene } from './schema';

/** A run that took longer is not repeated if its model is at hand. */
export const MOST_REPLAY_SECONDS = 3;

export async function modelBytes(): Promise<Uint8Array | undefined> {
  const file = await ask((session) => session.modelFile('binary', new Map()));
  return file && new Uint8Array(await file.arrayBuffer());
}

async function namedEdits(): Promise<Scene['edits']> {
  const { model } = useRun.getState();
  const { edits } = useLattice.getState();
  if (!model || edits.size === 0) return [];
  const names = await ask(async (session) => session.nameWeights(model.id, [...edits.keys()]));
  const values = [...edits.values()];
  return (names?.value ?? []).map(([text, place], k) => [text, place, values[k]]);
}

export async function captureScene(): Promise<Scene> {
  const { panel, expanded } = useApp.getState();
  const { model, fileName, points, state, stop } = useRun.getState();
  const { shown, landscape } = useCompare.getState();
  const lattice = useLattice.getState();
  const { choice, sentence, selected, step, constraints, span, pickedPath } = lattice;
  const { iteration = 0, seconds = 0 } = points.at(-1) ?? {};
  const end = state !== 'stopped' ? 'paused' : stop === 'cancelled' ? 'cancelled' : 'finished';
  return {
    panel,
    expanded,
    run: model?.origin === 'trained' ? { end, iteration, seconds: Math.round(seconds) } : undefined,
    opened:
      model?.origin === 'opened'
        ? { name: fileName ?? '', hasData: model.sentences.train + model.sentences.test > 0 }
        : undefined,
    sentence: choice,
    iteration: sentence?.iteration,
    display: display.parse(lattice),
    marks: { selected, step, constraints, span, pickedPath: pickedPath && Array.from(pickedPath) },
    compare: panel === 'Compare' ? { shown, landscape } : undefined,
    edits: await namedEdits(),
  };
}
