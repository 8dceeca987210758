import { type Corpus, goldLabels, labelsOf, tokenCount } from '../data/corpus';
import { InputError } from '../errors';
import { joinShortSentences } from '../features/join';
import { applyFeatures, discoverFeatures, type LineCost } from '../features/space';
import { checkColumns, type Template } from '../features/template';
import { capacityFor, placeFeatureTable } from '../kernels/records';
import { MemoryPlan, type Workspace } from '../kernels/workspace';
import { t } from '../language';
import { LIMITS } from '../limits';
import { tokenByToken } from '../relatives/memm';
import type { Crew } from '../threads/crew';
import { passWorkOf, threadsFor } from '../threads/shares';
import { counted, grouped, inBytes, quoted } from '../wording';
import { planOptimiser } from './choose';
import { placeCrf } from './crf-loss';
import { suitsDualAscent } from './dual-ascent';
import { dualBytes, type DualLayout, placeDuals } from './dual-rows';
import { checkSettings, type Settings } from './settings';
import type { WarmStart } from './warm-start';

export interface Job {
  train: Corpus;
  /** Labelled like the training data. Only its accuracy is measured. */
  test?: Corpus;
  /** If not just those of the training data. */
  labels?: string[];
  templates: Template[];
  settings: Settings;
  /** Threads that a large job may use. */
  crew?: Crew;
  /** From a run on the same data. It is used where it fits and saves time. */
  warmStart?: WarmStart;
}

type Planned = ReturnType<typeof planJob>;
export type Prepared = Planned & { duals?: DualLayout; workspace: Workspace };

/** Checks a job, finds its features and lays out its memory, without allocating it. */
export function planJob({ train, test, templates, settings, labels: given, crew }: Job) {
  checkSettings(settings);
  const labels = checkedLabels(train, given);
  checkColumns(templates, train.columnCount);
  if (test) checkTestColumns(train, test);

  const found = discoverFeatures(train, templates, labels, settings.minCount);
  if (found.space.weightCount === 0) {
    const cause =
      settings.minCount > 1
        ? t`no string occurs ${settings.minCount} times`
        : t`B lines need sequences of two tokens or more`;
    throw new InputError('template', t`the template makes no features: ${cause}`);
  }
  const isCrf = settings.model === 'crf';
  const trigrams = settings.model === 'memm3' ? found.space.weightCount : undefined;
  const space = {
    ...found.space,
    weightCount: found.space.weightCount + (trigrams ? labels.length ** 3 : 0),
  };
  const gold = goldLabels(train, labels);
  // The teaching optimisers are defined a sentence at a time.
  const mayJoin = settings.algorithm === 'fast' || settings.algorithm === 'lbfgs';
  const table = !isCrf
    ? tokenByToken(found.table, gold, labels.length, trigrams)
    : mayJoin
      ? joinShortSentences(found.table, labels.length)
      : found.table;

  const plan = new MemoryPlan(threadsFor(passWorkOf(table, labels.length), crew), crew);
  const held =
    isCrf && test ? { gold: goldLabels(test, labels), features: applyFeatures(space, test) } : undefined;
  const layout = placeCrf(
    plan,
    table,
    gold,
    capacityFor(labels.length, held ? [table, held.features] : [table]),
    space.weightCount,
  );
  const labelled = {
    train: { gold, table: layout.table.address, sequenceStarts: table.sequenceStarts },
    test: held && {
      gold: held.gold,
      table: placeFeatureTable(plan, held.features, labels.length, held.gold).address,
      sequenceStarts: held.features.sequenceStarts,
    },
  };
  const predicted = plan.reserve(Math.max(gold.length, held?.gold.length ?? 0), 4);
  return {
    space,
    costs: found.costs,
    plan,
    layout,
    labelled: isCrf ? labelled : undefined,
    predicted,
    ...planOptimiser(plan, space.weightCount, settings),
  };
}

/** For a model without templates, which has no line to blame. */
export function allocateWithin(plan: MemoryPlan, labels: string[]): Workspace {
  if (plan.bytes <= LIMITS.memoryBytes) return plan.allocate();
  throw new InputError(
    'data',
    t`with ${counted(labels.length, 'label')}, this model needs ${inBytes(plan.bytes)} of memory and the limit is ${inBytes(LIMITS.memoryBytes)}; check the label column, and that blank lines part the sequences`,
  );
}

export function checkMemory({ plan, costs, space }: Planned): void {
  if (plan.bytes > LIMITS.memoryBytes)
    throw tooLarge(plan.bytes, t`the limit is ${inBytes(LIMITS.memoryBytes)}`, costs, space.labels);
}

const hasRoomForDuals = ({ plan, layout }: Planned) =>
  plan.bytes + 1.1 * dualBytes(layout) < LIMITS.memoryBytes;

function usesDuals(planned: Planned, settings: Settings): boolean {
  return (
    settings.algorithm === 'fast' && suitsDualAscent(planned.layout, settings) && hasRoomForDuals(planned)
  );
}

/** Roughly the memory that a run will touch. Dual ascent leaves most of L-BFGS's vectors alone. */
export function bytesInUse(planned: Planned, settings: Settings): number {
  const { plan, layout, spare, vectors } = planned;
  return usesDuals(planned, settings)
    ? plan.bytes + dualBytes(layout) - 4 * vectors.size * (spare.length - 3)
    : plan.bytes;
}

/** Nothing large is allocated unless it fits. */
export function prepare(job: Job): Prepared {
  const planned = planJob(job);
  const { plan, layout, costs, space } = planned;
  // Threads take more memory, and some devices give less of the kind that they share.
  const alone = () => prepare({ ...job, crew: undefined });
  if (plan.threads > 1 && !hasRoomForDuals(planned)) return alone();
  checkMemory(planned);
  const duals = usesDuals(planned, job.settings) ? placeDuals(plan, layout) : undefined;
  try {
    const workspace = plan.allocate();
    return workspace.team.threads < plan.threads ? alone() : { ...planned, duals, workspace };
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    if (plan.threads > 1) return alone();
    throw tooLarge(plan.bytes, t`this device will not give that much`, costs, space.labels);
  }
}

export function checkTestColumns(train: Corpus, test: Corpus): void {
  if (test.columnCount === train.columnCount) return;
  const cause = t`this row has ${counted(test.columnCount, 'column')}, but the training data has ${train.columnCount}, the label last`;
  throw new InputError('test', cause, test.lines[0]);
}

export function checkedLabels(train: Corpus, given?: string[]): string[] {
  if (tokenCount(train) === 0) throw new InputError('data', t`the training data is empty`);
  if (train.columnCount < 2) {
    throw new InputError(
      'data',
      t`a row needs a token and its label, parted by spaces or a tab`,
      train.lines[0],
    );
  }
  const labels = given ?? labelsOf(train);
  if (labels.length < 2) {
    throw new InputError(
      'data',
      t`every token has the label ${quoted(labels[0])}; the last column needs two labels or more`,
    );
  }
  return labels;
}

function tooLarge(bytes: number, limit: string, costs: LineCost[], labels: string[]): InputError {
  const { template, strings, weights } = costs.reduce((most, cost) =>
    cost.weights > most.weights ? cost : most,
  );
  const each =
    template.kind === 'U' ? counted(labels.length, 'label') : t`${grouped(labels.length)}² label pairs`;
  return new InputError(
    'template',
    t`training needs ${inBytes(bytes)} of memory and ${limit}. The costliest line is ${quoted(template.text)}: ${counted(strings, 'string')} × ${each} = ${grouped(weights)} weights. Remove it, raise the frequency cut-off, or check that the last column holds the labels`,
    template.line,
  );
}
