// Reading the workbench: the facts that lessons quote, and waiting for it to come to rest.
import { rulesOf } from '../../../engine/features/syntax';
import { ask } from '../../app/worker';
import { useCompare } from '../../compare/store';
import { useExperiments } from '../../experiments/store';
import { analysisOf } from '../../lattice/analysis';
import { useLattice } from '../../lattice/store';
import { useChecks } from '../../project/checks';
import { useRun } from '../../training/store';
import type { Facts } from '../values/facts';

const STORES = [useRun, useLattice, useChecks, useCompare, useExperiments];

export function onWorkbenchChange(listener: () => void): () => void {
  const stops = STORES.map((store) => store.subscribe(listener));
  return () => stops.forEach((stop) => stop());
}

/** Rejects once `signal` is aborted. */
export function until(holds: () => boolean, signal: AbortSignal): Promise<void> {
  return new Promise((resolve, reject) => {
    const stop = onWorkbenchChange(check);
    signal.addEventListener('abort', check);
    check();
    function check(): void {
      if (!signal.aborted && !holds()) return;
      stop();
      signal.removeEventListener('abort', check);
      if (signal.aborted) reject(signal.reason);
      else resolve();
    }
  });
}

export function isWorking(): boolean {
  const { preparing, state, slow } = useRun.getState();
  const { models, race } = useCompare.getState();
  const isSweeping = useExperiments.getState().studies.sweep?.state === 'running';
  return (
    !!preparing || (state === 'running' && !slow) || !!models?.isRunning || !!race?.isRunning || isSweeping
  );
}

/** Works again only when its inputs are not those of last time. */
function latest<Inputs extends unknown[], Result>(work: (...inputs: Inputs) => Result) {
  let known: { inputs: Inputs; result: Result } | undefined;
  return (...inputs: Inputs): Result => {
    if (!known?.inputs.every((input, k) => input === inputs[k])) known = { inputs, result: work(...inputs) };
    return known.result;
  };
}

type Lattice = ReturnType<typeof useLattice.getState>;
type Run = ReturnType<typeof useRun.getState>;

const analyse = latest(
  (
    sentence: Lattice['sentence'],
    edits: Lattice['edits'],
    ...conditions: Parameters<NonNullable<Facts['analysis']>['given']>
  ) => sentence && analysisOf(sentence, edits).given(...conditions),
);

const judge = latest(async (model: Run['model'], edits: Lattice['edits'], _points: Run['points']) => {
  if (!model) return {};
  const [part] = model.labelled;
  const [report, weights] = await Promise.all([
    part && ask(async (session) => session.evaluate(model.id, part, edits)),
    ask(async (session) => session.weights(model.id, edits)),
  ]);
  return { metrics: report?.value?.metrics, weights: weights?.value };
});

export function currentAnalysis(): Facts['analysis'] {
  const { sentence, edits, constraints, legalOnly } = useLattice.getState();
  const { model } = useRun.getState();
  return analyse(
    sentence,
    edits,
    constraints,
    legalOnly && model?.kind !== 'memm3' ? model?.scheme : undefined,
  );
}

/** Equal for two moments if nothing that moves a number was changed between them, beyond a typed weight's last digits. */
export function signature(): string {
  const { edits, constraints, legalOnly, beamWidth, rate, sentence } = useLattice.getState();
  const { sources, state } = useRun.getState();
  return JSON.stringify([
    [
      sources?.data.length,
      sources?.test.length,
      rulesOf(sources?.template.toString() ?? ''),
      sources?.options,
      state,
    ],
    Array.from(edits, ([index, weight]) => `${index} ${weight.toFixed(2)}`).toSorted(),
    constraints.map(({ kind, position, label }) => `${kind} ${position} ${label}`).toSorted(),
    [legalOnly, beamWidth, rate, sentence?.rows, useCompare.getState().landscape],
  ]);
}

/** The same object comes back for as long as nothing in it changes. */
export async function gatherFacts(known?: Facts): Promise<Facts> {
  const { edits, beamWidth, rate } = useLattice.getState();
  const { model, points, sources } = useRun.getState();
  const facts: Facts = {
    analysis: currentAnalysis(),
    beamWidth,
    rate,
    options: sources?.options,
    model,
    points,
    size: useChecks.getState().template?.size,
    compare: useCompare.getState(),
    sweep: useExperiments.getState().studies.sweep,
    ...(await judge(model, edits, points)),
  };
  const isSame = Object.entries(facts).every(([name, fact]) => known?.[name as keyof Facts] === fact);
  return isSame ? known! : facts;
}
