// Version 1 of a project, as the browser stores it and as a project file holds it. docs/projects.md describes it.
import * as z from 'zod/mini';
import { FORMATS, type Format } from '../../engine/data/formats/format';
import { STOP_REASONS } from '../../engine/training/optimiser';
import { type Algorithm, ALGORITHM_NAMES, MODEL_NAMES, type ModelKind } from '../../engine/training/settings';

export const PROJECT_VERSION = 1;

const integers = z.pipe(
  z.array(z.int32()),
  z.transform((values): Int32Array => Int32Array.from(values)),
);
// A field that is being typed in holds NaN, which JSON writes as null.
const field = z.pipe(
  z.nullable(z.number()),
  z.transform((value) => value ?? NaN),
);

/** The settings as the form holds them. `cost` serves L1 and L2 alone; `l1` and `l2` the elastic net. */
const options = z.object({
  model: z.enum(Object.keys(MODEL_NAMES) as ModelKind[]),
  algorithm: z.enum(Object.keys(ALGORITHM_NAMES) as Algorithm[]),
  penalty: z.enum(['l2', 'l1', 'elastic']),
  cost: field,
  l1: field,
  l2: field,
  minCount: field,
  tolerance: field,
  maxIterations: field,
  seed: field,
  rate: field,
  hidden: field,
  epochs: field,
  states: field,
  split: z.number().check(z.gte(0), z.lt(1)),
});

const reading = z.object({
  format: z.optional(z.enum(Object.keys(FORMATS) as Format[])),
  label: z.optional(z.string()),
  sentence: z.optional(z.string()),
  header: z.optional(z.boolean()),
});

const testSet = z.object({
  id: z.string(),
  words: z.string(),
  labels: z.array(z.string()),
  gold: integers,
  sequenceStarts: integers,
});

const run = z.object({
  id: z.string(),
  time: z.number(),
  template: z.string(),
  options,
  dataId: z.string(),
  weights: z.number(),
  seconds: z.number(),
  stop: z.enum(STOP_REASONS),
  curve: z
    .array(
      z.object({
        iteration: z.number(),
        objective: z.number(),
        trainAccuracy: z.optional(z.number()),
        testAccuracy: z.optional(z.number()),
      }),
    )
    .check(z.minLength(1)),
  tested: z.optional(
    z.object({
      testSetId: z.string(),
      labels: z.array(z.string()),
      predicted: integers,
      measure: z.enum(['F1', 'accuracy']),
      score: z.number(),
    }),
  ),
});

export const project = z.object({
  name: z.string(),
  data: z.string(),
  test: z.string(),
  template: z.string(),
  options,
  reading,
  runs: z.array(run),
  testSets: z.array(testSet),
});

export type Options = z.infer<typeof options>;
export type SavedRun = z.infer<typeof run>;
export type Project = z.infer<typeof project>;
