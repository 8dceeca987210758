import type { Command } from 'commander';
import { parseColumns } from '../web/engine/data/columns';
import type { Corpus } from '../web/engine/data/corpus';
import { LIMITS } from '../web/engine/limits';
import { readModel } from '../web/engine/model/read';
import { taggedText } from '../web/engine/model/tagged-text';
import { checkTaggable } from '../web/engine/model/tagger';
import { positiveArgument, wholeArgument } from './arguments';
import {
  blaming,
  checkOutput,
  loadKernels,
  print,
  readBytes,
  readText,
  replaceFiles,
  STANDARD_INPUT,
} from './files';

interface Options {
  model: string;
  verbose: number;
  nbest: number;
  costFactor: number;
  output?: string;
  encoding: string;
  modelEncoding: string;
}

const BATCH_LENGTH = 65536;

export function addTest(program: Command): void {
  program
    .command('test')
    .description('tag data with a model')
    .argument('[files...]', 'column data, with or without gold labels (default: standard input)')
    .requiredOption('-m, --model <file>', 'a CRF++ model, binary or text')
    .option(
      '-v, --verbose <level>',
      "1 adds probabilities; 2 adds every label's marginal",
      wholeArgument(0),
      0,
    )
    .option('-n, --nbest <count>', 'list the best paths', wholeArgument(0, LIMITS.bestPaths), 0)
    .option('-c, --cost-factor <factor>', 'multiply the weights', positiveArgument, 1)
    .option('-o, --output <file>', 'write here (default: standard output)')
    .option('--encoding <name>', 'of the data', 'utf-8')
    .option('--model-encoding <name>', 'of a model that CRF++ trained on text that was not UTF-8', 'utf-8')
    .action(tag);
}

async function tag(files: string[], options: Options): Promise<void> {
  const output = options.output === '-' ? undefined : options.output;
  if (output) checkOutput(output, [options.model, ...files]);
  await loadKernels();
  const model = await blaming({ model: options.model }, async () =>
    readModel(await readBytes(options.model), options.modelEncoding),
  );

  const corpora: Corpus[] = [];
  for (const file of files.length > 0 ? files : [STANDARD_INPUT]) {
    await blaming({ test: file }, async () => {
      const corpus = parseColumns(await readText(file, options.encoding, 'test'), 'test');
      checkTaggable(model, corpus, 'test');
      corpora.push(corpus);
    });
  }

  function* batches(): Generator<string> {
    let batch = '';
    for (const corpus of corpora) {
      for (const text of taggedText(model, corpus, {
        verbosity: options.verbose,
        pathCount: options.nbest,
        scale: options.costFactor,
      })) {
        batch += text;
        if (batch.length < BATCH_LENGTH) continue;
        yield batch;
        batch = '';
      }
    }
    yield batch;
  }
  if (output) await replaceFiles([[output, batches()]]);
  else for (const batch of batches()) if (!(await print(batch))) break;
}
