// Version 1 of a lesson file. docs/teaching.md describes it.
import * as z from 'zod/mini';
import { messageOf } from '../../../engine/errors';
import { t } from '../../../engine/language';
import {
  type Algorithm,
  ALGORITHM_NAMES,
  MODEL_NAMES,
  type ModelKind,
} from '../../../engine/training/settings';
import { PANEL_NAMES } from '../../app/store';
import { type View, views } from '../../lattice/views';
import { calculate } from '../values/expression';
import { checkExpression, expressionsIn } from '../values/live';
import { CONTROLS } from './controls';

export const LESSON_FORMAT = 1;
export const MOST_STEPS = 40;

/** A check whose message is whatever `test` throws. */
const passing = <Input>(test: (value: Input) => unknown) =>
  z.check<Input>(({ value, issues }) => {
    try {
      test(value);
    } catch (error) {
      issues.push({ code: 'custom', input: value, message: messageOf(error) });
    }
  });

const reshaped = <Schema extends z.ZodMiniType>(reshape: (value: unknown) => unknown, schema: Schema) =>
  z.pipe(z.transform(reshape), schema);

// YAML reads `3` as a number, where a lesson means the text.
const line = reshaped((value) => (typeof value === 'number' ? String(value) : value), z.string());
const expression = line.check(passing(checkExpression));
const arithmetic = z.pipe(line.check(passing(calculate)), z.transform(calculate));
const liveText = line.check(passing((text: string) => expressionsIn(text).forEach(checkExpression)));
const optionals = <Shape extends Record<string, z.ZodMiniType>>(shape: Shape) =>
  z.partial(z.strictObject(shape));
const whole = (least: number, most: number) => z.int().check(z.gte(least), z.lte(most));

/** Text by language. Text given bare serves every language. */
const words = reshaped(
  (value) => (typeof value === 'string' || typeof value === 'number' ? { en: value, zh: value } : value),
  optionals({ en: liveText, zh: liveText }).check(
    z.refine(({ en, zh }) => !!(en ?? zh), { error: () => t`it needs text in en or zh` }),
  ),
);

const model = z.enum(Object.keys(MODEL_NAMES) as ModelKind[]);
const algorithm = z.enum(Object.keys(ALGORITHM_NAMES) as Algorithm[]);
const optimisers = z.array(z.enum(['lbfgs', 'bfgs', 'gd', 'sgd', 'iis', 'gis']));
const controls = reshaped((value) => [value].flat(), z.array(z.enum(CONTROLS)));
const amount = z.number().check(z.gte(0));

const setup = optionals({
  example: z.string(),
  data: z.string(),
  test: z.string(),
  template: z.string(),
  settings: optionals({
    model,
    algorithm,
    penalty: z.enum(['l2', 'l1', 'elastic']),
    cost: amount,
    l1: amount,
    l2: amount,
    minCount: amount,
    tolerance: amount,
    maxIterations: amount,
    seed: z.int(),
    rate: amount,
    hidden: amount,
    epochs: amount,
    states: amount,
    split: amount.check(z.lt(1)),
  }),
  untrained: z.boolean(),
  weights: z.record(z.string(), z.record(z.string(), arithmetic)),
  sentence: optionals({
    train: whole(1, 1e9),
    test: whole(1, 1e9),
    text: line,
    repeat: whole(1, 1000),
  }).check(
    z.refine(({ train, test, text }) => [train, test, text].filter(Boolean).length === 1, {
      error: () => t`it needs exactly one of ${'train, test, text'}`,
    }),
  ),

  show: z.array(z.enum(['data', 'template', 'run'])),
  panel: z.enum(PANEL_NAMES),
  light: controls,
  hide: controls,

  view: z.enum(Object.keys(views()) as View[]),
  scale: z.enum(['log', 'raw', 'normalised']),
  frame: z.nullable(whole(0, 1e6)),
  select: line,
  paths: z.array(z.enum(['viterbi', 'gold', 'positions'])),
  pick: line,
  side: z.enum(['none', 'why', 'best', 'all', 'samples', 'counts', 'whatIf']),
  pins: z.array(line),
  span: line,
  legalOnly: z.boolean(),
  beamWidth: whole(1, 20),
  rate: amount,

  models: z.array(model),
  race: optimisers,
  landscape: optionals({
    optimisers,
    l1: amount.check(z.lte(4)),
    l2: amount.check(z.lte(4)),
    start: z.tuple([z.number(), z.number()]),
    rate: amount,
  }),
  sweep: z.enum(['l1', 'l2']),
  start: z.boolean(),
});

const QUESTION_KINDS = ['number', 'which', 'holds', 'change', 'largest', 'smallest'] as const;
const rivals = z.array(z.strictObject({ say: words, value: expression })).check(z.minLength(2));

const question = z
  .strictObject({
    ask: words,
    explain: words,
    ...optionals({
      number: expression,
      within: amount,
      which: expression,
      among: z.array(line).check(z.minLength(2)),
      holds: expression,
      change: expression,
      largest: rivals,
      smallest: rivals,
      see: setup,
      formula: liveText,
      claims: z.array(expression),
    }).shape,
  })
  .check(
    z.refine((asked) => QUESTION_KINDS.filter((kind) => asked[kind] !== undefined).length === 1, {
      error: () => t`it needs exactly one of ${QUESTION_KINDS.join(', ')}`,
    }),
  );

const step = z.strictObject({
  title: words,
  setup: setup.check(
    z.refine(({ example, data }) => (example === undefined) !== (data === undefined), {
      error: () => t`it needs exactly one of ${'example, data'}`,
    }),
  ),
  text: words,
  formula: z.optional(liveText),
  claims: z.optional(z.array(expression)),
  question: z.optional(question),
});

export const lessonSchema = z.strictObject({
  format: z.literal(LESSON_FORMAT),
  title: words,
  summary: z.optional(words),
  /** A place for YAML anchors. It is not read. */
  shared: z.optional(z.unknown()),
  steps: z.array(step).check(z.minLength(1), z.maxLength(MOST_STEPS)),
});

export const indexSchema = z.strictObject({
  format: z.literal(LESSON_FORMAT),
  lessons: z
    .array(
      z.string().check(
        z.regex(/^[\p{L}\p{N}_][\p{L}\p{N}_. -]*\.yaml$/u, {
          error: () => t`it must be the name of a .yaml file in the same folder`,
        }),
      ),
    )
    .check(z.maxLength(200)),
});

export type Words = z.infer<typeof words>;
export type Setup = z.infer<typeof setup>;
export type Question = z.infer<typeof question>;
export type Step = z.infer<typeof step>;
export type Lesson = z.infer<typeof lessonSchema>;
