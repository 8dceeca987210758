// Where the time goes, measured on the engine in this process.
import { readFileSync } from 'node:fs';
import { loadKernels } from '../cli/files';
import { hireCrew } from '../cli/threads';
import { readData } from '../web/engine/data/read';
import { loadPatterns } from '../web/engine/features/patterns';
import { parseTemplates } from '../web/engine/features/template';
import { matrixStride, padded } from '../web/engine/kernels/records';
import { MemoryPlan } from '../web/engine/kernels/workspace';
import { taggerFor } from '../web/engine/model/any-model';
import { writeModel } from '../web/engine/model/container';
import { readModel } from '../web/engine/model/read';
import { CrfLoss } from '../web/engine/training/crf-loss';
import { Objective } from '../web/engine/training/objective';
import { finish } from '../web/engine/training/optimiser';
import type { Prepared } from '../web/engine/training/prepare';
import { DEFAULT_SETTINGS } from '../web/engine/training/settings';
import { Training } from '../web/engine/training/training';
import { inBytes } from '../web/engine/wording';
import { inSeconds } from './report';
import type { Task } from './task';

await Promise.all([loadKernels(), loadPatterns()]);
const crew = hireCrew({ thread: 0 });

function clock<Value>(work: () => Value): { value: Value; seconds: number } {
  const started = performance.now();
  return { value: work(), seconds: (performance.now() - started) / 1000 };
}

const quickest = (work: () => unknown) => Math.min(...[1, 2, 3, 4, 5].map(() => clock(work).seconds));

/** As CRFsuite's figure, it leaves out opening the model and reading the data. */
export function timeTagging(modelFile: string, dataFile: string) {
  const [model, { corpus }] = [readModel(readFileSync(modelFile)), readData(readFileSync(dataFile, 'utf8'))];
  return clock(() => taggerFor(model, corpus, 1, crew).decode());
}

/** Bytes read and written a second, copying a vector far larger than any cache. */
function bandwidth(threads: number): number {
  const [plan, count] = [new MemoryPlan(threads, crew), 64e6];
  const [from, to] = [plan.reserve(count, 4), plan.reserve(count, 4)];
  const workspace = plan.allocate();
  workspace.floats(from, count).fill(1);
  return (8 * count) / quickest(() => workspace.kernels.scale(to, 1, from, count));
}

function timeGradient({ workspace, layout, vectors, duals }: Prepared): number {
  const loss = new CrfLoss(workspace, layout, vectors);
  const objective = new Objective(workspace, vectors, DEFAULT_SETTINGS, () => loss.addGradient(duals));
  return quickest(() => finish(objective.evaluate()));
}

/** The objective and gradient alone, some way into L-BFGS: on one thread, and on all. */
export function timeGradients(task: Task): number[] {
  const job = {
    train: readData(readFileSync(task.train, 'utf8')).corpus,
    templates: parseTemplates(readFileSync(task.template, 'utf8')),
    settings: { ...DEFAULT_SETTINGS, algorithm: 'lbfgs' as const, maxIterations: 10 },
  };
  return [undefined, crew].map((helpers) => {
    const training = new Training({ ...job, crew: helpers });
    while (!training.stop) finish(training.step());
    return timeGradient(training.prepared);
  });
}

export const STAGE_COLUMNS = [
  'stage',
  'times',
  'each',
  'threads',
  'read and written',
  'GB/s',
  'of the bandwidth',
];

export function stageRows(task: Task): string[][] {
  const text = readFileSync(task.train, 'utf8');
  const templates = parseTemplates(readFileSync(task.template, 'utf8'));
  const read = clock(() => readData(text).corpus);
  const setUp = clock(() => new Training({ train: read.value, templates, settings: DEFAULT_SETTINGS, crew }));
  const training = setUp.value;
  const run = clock(() => {
    while (!training.stop) finish(training.step());
  });
  const { layout, vectors, duals } = training.prepared;
  const gradient = timeGradient(training.prepared);
  const written = clock(() => writeModel(training.model));

  const { iteration: gradients, passes } = training.latest!;
  const { features, labelCount: L, tokenCount } = layout;
  const fired = 4 * (features.nodeFeatures.length * L + features.edgeFeatures.length * L * L);
  const kept = 4 * (tokenCount * padded(L) + features.edgeStarts.length * matrixStride(L));
  const { threads } = training;
  const limits = new Map([1, threads].map((count) => [count, bandwidth(count)]));
  const row = (name: string, count: number, seconds: number, used: number, bytes?: number) => [
    name,
    String(count),
    inSeconds(seconds),
    String(used),
    ...(bytes
      ? [
          inBytes(bytes),
          (bytes / seconds / 1e9).toFixed(0),
          `${((100 * bytes) / seconds / limits.get(used)!).toFixed(0)}%`,
        ]
      : ['–', '–', '–']),
  ];
  return [
    row('reading the text', 1, read.seconds, 1),
    row('features and memory', 1, setUp.seconds, 1),
    // Each firing's weights are read to score, and read and written to step.
    row(
      'a pass of dual ascent',
      passes - gradients,
      (run.seconds - gradients * gradient) / (passes - gradients),
      duals!.exchanges.length,
      3 * fired + 2 * kept,
    ),
    row(
      'the objective and gradient',
      gradients,
      gradient,
      threads,
      3 * fired + kept + 16 * threads * vectors.size,
    ),
    row('making the model file', 1, written.seconds, 1),
    ...[...limits].map(([count, limit]) =>
      row('the bandwidth: copying 256 MB', 0, 512e6 / limit, count, 512e6).with(1, '–'),
    ),
  ];
}
