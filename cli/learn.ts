import { type Command, InvalidArgumentError, Option } from 'commander';
import { sequenceCount, tokenCount } from '../web/engine/data/corpus';
import { describeLayout, FORMATS, isPlain } from '../web/engine/data/formats/format';
import { readData } from '../web/engine/data/read';
import { dataWarnings } from '../web/engine/data/warnings';
import { parseTemplates } from '../web/engine/features/template';
import { writeBinaryModel } from '../web/engine/model/binary-format';
import { crfppObstacle } from '../web/engine/model/crfpp';
import type { Model } from '../web/engine/model/model';
import { readModel } from '../web/engine/model/read';
import { writeTextModel } from '../web/engine/model/text-format';
import { describeStop, finish } from '../web/engine/training/optimiser';
import { DEFAULT_SETTINGS, penaltyOfCost, type Settings } from '../web/engine/training/settings';
import { Training } from '../web/engine/training/training';
import { numberArgument, positiveArgument, wholeArgument } from './arguments';
import { type DataOptions, withDataOptions } from './data';
import { blaming, checkOutput, loadKernels, print, readBytes, readText, replaceFiles } from './files';

interface Options extends DataOptions {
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

const ALGORITHMS = ['CRF', 'CRF-L2', 'CRF-L1', 'lbfgs'];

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
    .option('-c, --cost <C>', 'larger fits the data more closely', positiveArgument, 1)
    .option(
      '-f, --freq <count>',
      'drop feature strings that occur fewer times',
      wholeArgument(0),
      DEFAULT_SETTINGS.minCount,
    )
    .addOption(
      new Option(
        '-a, --algorithm <name>',
        'the fastest way to the L2 or L1 optimum, or plain L-BFGS from zero',
      )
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
    .option('-p, --thread <count>', 'accepted as in CRF++; training uses one thread', wholeArgument(0))
    .addOption(new Option('-H, --shrinking-size <count>', "only CRF++'s MIRA uses it").hideHelp())
    .option('-t, --textmodel', 'also write MODEL.txt')
    .option('-C, --convert', 'convert a text model to a binary one')
    .option('--l1 <penalty>', 'the weight of sum |w| (default: 1/C with CRF-L1, or else 0)', numberArgument)
    .option('--l2 <penalty>', 'the weight of sum w^2 (default: 0 with CRF-L1, or else 1/2C)', numberArgument)
    .option(
      '--seed <number>',
      'of the order in which sequences are visited',
      numberArgument,
      DEFAULT_SETTINGS.seed,
    );
  withDataOptions(command).action(learn);
}

async function learn(files: string[], options: Options): Promise<void> {
  const expected = options.convert ? ['TEXT', 'BINARY'] : ['TEMPLATE', 'TRAIN', 'MODEL'];
  if (files.length !== expected.length)
    throw new Error(`learn takes ${expected.length} files: ${expected.join(' ')}`);
  const inputs = files.slice(0, -1);
  const output = files[files.length - 1];
  const textOutputs = options.textmodel && !options.convert ? [`${output}.txt`] : [];
  for (const path of [output, ...textOutputs]) checkOutput(path, inputs);

  const model = options.convert
    ? await blaming({ model: inputs[0] }, async () => readModel(await readBytes(inputs[0]), options.encoding))
    : await blaming({ template: inputs[0], data: inputs[1] }, () => train(inputs[0], inputs[1], options));
  await replaceFiles([
    [output, writeBinaryModel(model)],
    ...textOutputs.map((path): [string, Iterable<string>] => [path, writeTextModel(model)]),
  ]);
  const obstacle = crfppObstacle(model);
  if (options.encoding !== 'utf-8')
    await print('Note: the model is in UTF-8, so CRF++ must be given its data in UTF-8 too.\n');
  if (obstacle) await print(`Note: ${obstacle}.\n`);
}

function settingsOf(options: Options): Settings {
  const penalty = penaltyOfCost(options.cost, options.algorithm === 'CRF-L1' ? 'l1' : 'l2');
  return {
    algorithm: options.algorithm === 'lbfgs' ? 'lbfgs' : 'fast',
    l1: options.l1 ?? penalty.l1,
    l2: options.l2 ?? penalty.l2,
    minCount: options.freq,
    tolerance: options.eta,
    maxIterations: options.maxiter,
    seed: options.seed,
  };
}

async function train(templatePath: string, dataPath: string, options: Options): Promise<Model> {
  const settings = settingsOf(options);
  await loadKernels();
  const { corpus, format, layout } = readData(await readText(dataPath, options.encoding, 'data'), options);
  const templates = parseTemplates(await readText(templatePath, options.encoding, 'template'));
  const training = new Training({ train: corpus, templates, settings });
  if (!isPlain({ format, layout })) await print(`Read as ${FORMATS[format]}: ${describeLayout(layout)}\n`);
  for (const { text, lines } of dataWarnings(corpus)) await print(`Warning: line ${lines[0]}: ${text}\n`);
  await print(
    `Number of sentences: ${sequenceCount(corpus)}\nNumber of tokens: ${tokenCount(corpus)}\n` +
      `Number of labels: ${training.model.labels.length}\nNumber of features: ${training.model.weightCount}\n` +
      `Penalty: l1=${settings.l1} l2=${settings.l2}\n`,
  );
  while (!training.stop) {
    const { iteration, objective, loss, gradientNorm, passes } = finish(training.step());
    const values = `obj=${digits(objective)} loss=${digits(loss)} gnorm=${digits(gradientNorm)}`;
    await print(`iter=${iteration} ${values} passes=${passes} seconds=${process.uptime().toFixed(2)}\n`);
  }
  await print(`Stopped: ${describeStop(training.stop, settings.tolerance)}.\n`);
  return training.model;
}

// Plain decimals, which any script can parse, with six significant digits or more.
function digits(value: number): string {
  return value.toFixed(value > 0 && value < 1 ? Math.min(20, 5 - Math.floor(Math.log10(value))) : 5);
}
