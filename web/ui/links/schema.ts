// Version 1 of what a link holds. docs/links.md describes it.
import * as z from 'zod/mini';
import { EXERCISE_KINDS, EXERCISE_SIZES, LARGEST_SEED } from '../../engine/exercises/generate';
import { project } from '../project/schema';

export const LINK_VERSION = 1;

const between = (least: number, most: number) => z.int().check(z.gte(least), z.lte(most));
const index = z.int().check(z.gte(0));
const amount = z.number().check(z.gte(0));
const weight = z.float32();
const scores = z.array(z.nullable(z.number()));

const sources = z.pick(project, { data: true, test: true, template: true, options: true, reading: true });

const view = z.enum(['scores', 'alpha', 'beta', 'marginals', 'viterbi', 'beam', 'nbest', 'gradient']);

/** How the lattice shows any sentence. */
export const display = z.object({
  view,
  scales: z.partialRecord(view, z.enum(['log', 'raw', 'normalised'])),
  overlays: z.object({ viterbi: z.boolean(), gold: z.boolean(), positions: z.boolean() }),
  allLabels: z.boolean(),
  byColumn: z.boolean(),
  sideTab: z.enum(['why', 'paths', 'gradient', 'whatIf']),
  pathsShown: z.enum(['best', 'all', 'samples']),
  beamWidth: index.check(z.gte(1)),
  pathCount: between(1, 100),
  rate: amount,
  legalOnly: z.boolean(),
});

/** What points into one sentence. */
const marks = z.object({
  selected: z.union([
    z.object({ kind: z.literal('node'), position: index, label: z.int().check(z.gte(-1)) }),
    z.object({ kind: z.literal('edge'), position: index.check(z.gte(1)), previous: index, label: index }),
    z.object({ kind: z.literal('token'), position: index }),
    z.object({ kind: z.literal('start') }),
    z.object({ kind: z.literal('stop') }),
  ]),
  step: z.optional(index),
  constraints: z.array(z.object({ kind: z.enum(['pin', 'ban']), position: index, label: index })),
  span: z.optional(z.object({ start: index, labels: z.array(index).check(z.minLength(1)) })),
  pickedPath: z.optional(z.array(index)),
});

/** All that is on screen, beyond the project. */
const scene = z.object({
  panel: z.enum(['Lattice', 'Evaluate', 'Weights', 'Runs', 'Experiments', 'Compare', 'Tag', 'Exercises']),
  expanded: z.boolean(),
  run: z.optional(
    z.object({
      end: z.enum(['finished', 'paused', 'cancelled']),
      iteration: between(0, 1e6),
      seconds: z.number(),
    }),
  ),
  /** For a model that was opened or entered by hand. */
  opened: z.optional(z.object({ name: z.string(), hasData: z.boolean() })),
  sentence: z.union([
    z.object({ part: z.enum(['train', 'test']), index }),
    z.object({ part: z.literal('typed'), text: z.string() }),
  ]),
  /** The past iteration on show. */
  iteration: z.optional(index),
  /** The sentence's weights before any edit, by feature string. */
  weights: z.optional(z.array(z.tuple([z.string(), z.array(weight)]))),
  /** In their place, for a model whose scores are not sums of weights. */
  scores: z.optional(
    z.object({
      labels: z.array(z.string()).check(z.minLength(1)),
      gold: z.optional(z.array(z.int32())),
      node: scores,
      edges: scores,
      edgeGroup: z.array(z.int32()),
    }),
  ),
  /** A feature string, a place among its weights, and the new value. */
  edits: z.array(z.tuple([z.string(), index, weight])),
  display,
  marks,
  compare: z.optional(
    z.object({
      shown: z.enum(['Models', 'Race', 'Landscape']),
      landscape: z.object({ l1: amount, l2: amount, start: z.tuple([z.number(), z.number()]), rate: amount }),
    }),
  ),
});

export const contents = z.object({
  project: z.optional(z.extend(sources, { name: z.string() })),
  /** The address of a project file, whose data and test data stand in for the project's. */
  file: z.optional(z.string()),
  /** A fingerprint of the data and test data that the sender had. */
  fileId: z.optional(z.string()),
  /** The sources that have changed since the model was made, as they were then. */
  earlier: z.optional(z.partial(sources)),
  scene: z.optional(scene),
  lesson: z.optional(z.object({ id: z.string(), step: index })),
  exercise: z.optional(
    z.object({ seed: between(0, LARGEST_SEED), kind: z.enum(EXERCISE_KINDS), size: z.enum(EXERCISE_SIZES) }),
  ),
});

export type Scene = z.infer<typeof scene>;
export type Marks = z.infer<typeof marks>;

export interface Link extends z.infer<typeof contents> {
  /** The whole model before any edit, as its file. */
  model?: Uint8Array;
}
