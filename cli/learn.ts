import { type Command, InvalidArgumentError, Option } from 'commander';
import { sequenceCount, tokenCount } from '../web/engine/data/corpus';
import { describeLayout, FORMATS, isPlain } from '../web/engine/data/formats/format';
import { readData } from '../web/engine/data/read';
import { dataWarnings } from '../web/engine/data/warnings';
import { parseTemplates } from '../web/engine/features/template';
import type { AnyModel } from '../web/engine/model/any-model';
import { writeModel } from '../web/engine/model/container';
import { crfppObstacle } from '../web/engine/model/crfpp';
import { writeTextModel } from '../web/engine/model/text-format';
import { describeStop, finish } from '../web/engine/training/optimiser';
import {
  type Algorithm,
  ALGORITHM_NAMES,
  DEFAULT_SETTINGS,
  isNetwork,
  MODEL_NAMES,
  type ModelKind,
  penaltyOfCost,
  type Settings,
  takesPenalty,
  usesTemplates,
} from '../web/engine/training/settings';
import { loadForTraining, startTraining } from '../web/engine/training/start';
import { hundredths } from '../web/engine/wording';
import { numberArgument, positiveArgument, wholeArgument } from './arguments';
import { type DataOptions, withDataOptions } from './data';
import { blaming, checkOutput, print, readModelFile, readText, replaceFiles } from './files';
import { hireCrew, type ThreadOptions, withThreadOption } from './threads';

interface Options
  extends DataOptions, ThreadOptions, Pick<Settings, 'rate' | 'hidden' | 'epochs' | 'states'> {
  model: ModelKind;
  cost: number;
  freq: number;
  algorithm: string;
  eta: number;
  maxiter: number;
  textmodel?: boolean;
  convert?: boolean;
  l1?: number;
  l2?: number;
  seed: number;
}

// With less, starting a thread would take longer than the job.
const LEAST_TEXT_FOR_THREADS = 30_000;

const ALGORITHMS = [
  'CRF',
  'CRF-L2',
  'CRF-L1',
  ...Object.keys(ALGORITHM_NAMES).filter((name) => name !== 'fast'),
];

function algorithmArgument(text: string): string {
  const name = ALGORITHMS.find((known) => known.toLowerCase() === text.toLowerCase());
  if (name) return name;
  throw new InvalidArgumentError(`It must be one of ${ALGORITHMS.join(', ')}.`);
}

export function addLearn(program: Command): void {
  const command = program
    .command('learn')
    .description('train a model, or with -C convert a text model to a binary one')
    .usage('[options] TEMPLATE TRAIN MODEL\n       crf-workbench learn -C TEXT BINARY')
    .argument('[files...]')
    .addOption(new Option('--model <kind>', 'what to train').choices(Object.keys(MODEL_NAMES)).default('crf'))
    .option('-c, --cost <C>', 'larger fits the data more closely', positiveArgument, 1)
    .option(
      '-f, --freq <count>',
      'drop feature strings that occur fewer times',
      wholeArgument(0),
      DEFAULT_SETTINGS.minCount,
    )
    .addOption(
      new Option('-a, --algorithm <name>', 'the fastest way to the L2 or L1 optimum, or an optimiser by name')
        .choices(ALGORITHMS)
        .argParser(algorithmArgument)
        .default('CRF'),
    )
    .option(
      '-e, --eta <share>',
      'stop within this share of the optimum',
      positiveArgument,
      DEFAULT_SETTINGS.tolerance,
    )
    .option('-m, --maxiter <count>', 'most iterations', wholeArgument(1), DEFAULT_SETTINGS.maxIterations)
    .addOption(new Option('-H, --shrinking-size <count>', "only CRF++'s MIRA uses it").hideHelp())
    .option('-t, --textmodel', 'also write MODEL.txt')
    .option('-C, --convert', 'convert a text model to a binary one')
    .option('--l1 <penalty>', 'the weight of sum |w| (default: 1/C with CRF-L1, or else 0)', numberArgument)
    .option('--l2 <penalty>', 'the weight of sum w^2 (default: 0 with CRF-L1, or else 1/2C)', numberArgument)
    .option(
      '--rate <rate>',
      'a fixed rate for gd, or the first rate of sgd or of a network',
      positiveArgument,
      DEFAULT_SETTINGS.rate,
    )
    .option('--hidden <size>', 'of each direction of a network', wholeArgument(4), DEFAULT_SETTINGS.hidden)
    .option(
      '--epochs <count>',
      "of a network; 0 chooses by the data's size",
      wholeArgument(0),
      DEFAULT_SETTINGS.epochs,
    )
    .option(
      '--states <count>',
      'of an HMM under -a em; 0 is as many as the data has labels',
      wholeArgument(0),
      DEFAULT_SETTINGS.states,
    )
    .option(
      '--seed <number>',
      'of the order in which sequences are visited',
      numberArgument,
      DEFAULT_SETTINGS.seed,
    );
  withDataOptions(withThreadOption(command)).action(learn);
}

/** An option that the chosen model or optimiser has no use for is refused, not ignored. */
function checkRelevance(command: Command, { model, algorithm }: Options): void {
  const applies: Record<string, boolean> = {
    cost: takesPenalty(model),
    l1: takesPenalty(model),
    l2: takesPenalty(model),
    algorithm: takesPenalty(model) || !/-L[12]$/.test(algorithm),
    freq: usesTemplates(model),
    eta: !isNetwork(model),
    textmodel: model === 'crf',
    rate: isNetwork(model) || algorithm === 'gd' || algorithm === 'sgd',
    hidden: isNetwork(model),
    epochs: isNetwork(model),
    states: algorithm === 'em',
  };
  const stray = Object.keys(applies).find(
    (name) => !applies[name] && command.getOptionValueSource(name) === 'cli',
  );
  if (stray) throw new Error(`--${stray} has no meaning for --model ${model} with -a ${algorithm}`);
}

async function learn(files: string[], options: Options, command: Command): Promise<void> {
  checkRelevance(command, options);
  const expected = options.convert ? ['TEXT', 'BINARY'] : ['TEMPLATE', 'TRAIN', 'MODEL'];
  if (files.length !== expected.length)
    throw new Error(`learn takes ${expected.length} files: ${expected.join(' ')}`);
  const inputs = files.slice(0, -1);
  const output = files[files.length - 1];
  const textOutputs = options.textmodel && !options.convert ? [`${output}.txt`] : [];
  for (const path of [output, ...textOutputs]) checkOutput(path, inputs);

  const model = options.convert
    ? await blaming({ model: inputs[0] }, () => readModelFile(inputs[0], options.encoding))
    : await blaming({ template: inputs[0], data: inputs[1] }, () => train(inputs[0], inputs[1], options));
  await replaceFiles([
    [output, writeModel(model)],
    ...textOutputs.map((path): [string, Iterable<string>] => [
      path,
      model.kind === 'crf' ? writeTextModel(model) : [],
    ]),
  ]);
  if (model.kind !== 'crf') return;
  const obstacle = crfppObstacle(model);
  if (options.encoding !== 'utf-8')
    await print('Note: the model is in UTF-8, so CRF++ must be given its data in UTF-8 too.\n');
  if (obstacle) await print(`Note: ${obstacle}.\n`);
}

function settingsOf(options: Options): Settings {
  const penalty = penaltyOfCost(options.cost, options.algorithm === 'CRF-L1' ? 'l1' : 'l2');
  return {
    model: options.model,
    algorithm: options.algorithm.startsWith('CRF') ? 'fast' : (options.algorithm as Algorithm),
    rate: options.rate,
    hidden: options.hidden,
    epochs: options.epochs,
    states: options.states,
    l1: options.l1 ?? penalty.l1,
    l2: options.l2 ?? penalty.l2,
    minCount: options.freq,
    tolerance: options.eta,
    maxIterations: options.maxiter,
    seed: options.seed,
  };
}

async function train(templatePath: string, dataPath: string, options: Options): Promise<AnyModel> {
  const settings = settingsOf(options);
  const text = await readText(dataPath, options.encoding, 'data');
  const crew =
    usesTemplates(settings.model) && text.length >= LEAST_TEXT_FOR_THREADS ? hireCrew(options) : undefined;
  const { corpus, format, layout } = readData(text, options);
  const template = usesTemplates(settings.model)
    ? await readText(templatePath, options.encoding, 'template')
    : undefined;
  await loadForTraining(template ?? '', settings);
  const templates = template === undefined ? [] : parseTemplates(template);
  const training = startTraining({ train: corpus, templates, settings, crew });
  if (!isPlain({ format, layout })) await print(`Read as ${FORMATS[format]}: ${describeLayout(layout)}\n`);
  for (const warning of dataWarnings(corpus))
    await print(`Warning: line ${warning.lines[0]}: ${warning.text}\n`);
  await print(
    `Number of sentences: ${sequenceCount(corpus)}\nNumber of tokens: ${tokenCount(corpus)}\n` +
      `Number of labels: ${training.model.labels.length}\nNumber of features: ${training.model.weightCount}\n` +
      (takesPenalty(settings.model) ? `Penalty: l1=${settings.l1} l2=${settings.l2}\n` : '') +
      `Number of threads: ${training.threads}\n`,
  );
  while (!training.stop) {
    const { iteration, objective, loss, gradientNorm, passes } = finish(training.step());
    const norm = gradientNorm > 0 ? ` gnorm=${digits(gradientNorm)}` : '';
    const values = `obj=${digits(objective)} loss=${digits(loss)}${norm}`;
    await print(`iter=${iteration} ${values} passes=${passes} seconds=${process.uptime().toFixed(2)}\n`);
  }
  await print(`Stopped: ${describeStop(training.stop, settings.tolerance)}.\n`);
  const manyToOne = settings.algorithm === 'em' ? training.accuracy('train') : undefined;
  if (manyToOne !== undefined) await print(`Many-to-one accuracy: ${hundredths(manyToOne)}%\n`);
  if (training.stop === 'diverged')
    throw new Error('training diverged, so no model was written; lower --rate');
  return training.model;
}

// Plain decimals, which any script can parse, with six significant digits or more.
function digits(value: number): string {
  return value.toFixed(value > 0 && value < 1 ? Math.min(20, 5 - Math.floor(Math.log10(value))) : 5);
}
