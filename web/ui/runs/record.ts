import { rulesOf } from '../../engine/features/syntax';
import type { RunResult } from '../../worker/protocol';
import { newId, useCurrent } from '../project/current';
import type { SavedRun } from '../project/schema';
import { useTemplateFocus } from '../template/active-line';
import { useRun } from '../training/store';

const MOST_POINTS = 200;

const TYPING_MS = 10_000;

/** The latest run, if typing set it off. It may be of a half-typed line, so the next such run takes its place. */
let draft: SavedRun | undefined;

// Training is repeatable, so these decide a run's whole outcome.
const signatureOf = ({ dataId, tested, template, options, curve }: SavedRun) =>
  JSON.stringify([
    dataId,
    tested?.testSetId,
    rulesOf(template),
    Object.entries(options).toSorted(),
    curve.length,
    curve.at(-1)!.objective,
  ]);

/** Keeps the run that has just ended, unless it only repeats a kept one. */
export function recordRun({ dataId, tested }: RunResult): void {
  const { sources, model, points, stop } = useRun.getState();
  const stride = Math.ceil(points.length / MOST_POINTS);
  const run: SavedRun = {
    id: newId(),
    time: Date.now(),
    template: sources!.template.toString(),
    options: sources!.options,
    dataId,
    weights: model!.weightCount,
    seconds: points.at(-1)!.seconds,
    stop: stop!,
    curve: points
      .filter((_, k) => k % stride === 0 || k === points.length - 1)
      .map(({ iteration, objective, trainAccuracy, testAccuracy }) => ({
        iteration,
        objective,
        trainAccuracy,
        testAccuracy,
      })),
    tested: tested && {
      testSetId: tested.testSet.id,
      labels: tested.labels,
      predicted: tested.predicted,
      measure: tested.measure,
      score: tested.score,
    },
  };
  const isTyped = run.time - useTemplateFocus.getState().typedAt < TYPING_MS / 4;
  if (draft && isTyped && run.time - draft.time < TYPING_MS) deleteRun(draft.id);
  const { runs, testSets } = useCurrent.getState();
  const twin = runs.find((other) => signatureOf(other) === signatureOf(run));
  useRun.setState({ runId: (twin ?? run).id });
  draft = isTyped && !twin ? run : undefined;
  if (twin) return;
  useCurrent.setState({
    runs: [...runs, run],
    testSets:
      !tested || testSets.some(({ id }) => id === tested.testSet.id)
        ? testSets
        : [...testSets, tested.testSet],
  });
}

export function deleteRun(id: string): void {
  useCurrent.setState(({ runs, testSets }) => {
    const kept = runs.filter((run) => run.id !== id);
    return {
      runs: kept,
      testSets: testSets.filter((testSet) => kept.some(({ tested }) => tested?.testSetId === testSet.id)),
    };
  });
}
