import type { Command } from 'commander';
import { type Corpus, isByCharacter } from '../web/engine/data/corpus';
import type { Format } from '../web/engine/data/formats/format';
import { readForLabels } from '../web/engine/data/read';
import { parseRawText } from '../web/engine/data/typed';
import { LIMITS } from '../web/engine/limits';
import { readsCharacters } from '../web/engine/model/model';
import { taggedText } from '../web/engine/model/tagged-text';
import { checkTaggable } from '../web/engine/model/tagger';
import type { Crew } from '../web/engine/threads/crew';
import { positiveArgument, wholeArgument } from './arguments';
import { type DataOptions, withDataOptions } from './data';
import { blaming, checkOutput, print, readModelFile, readText, replaceFiles, STANDARD_INPUT } from './files';
import { hireCrew, type ThreadOptions, withThreadOption } from './threads';

interface Options extends Omit<DataOptions, 'format'>, ThreadOptions {
  format?: Format | 'raw';
  model: string;
  verbose: number;
  nbest: number;
  costFactor: number;
  output?: string;
  modelEncoding: string;
}

const BATCH_LENGTH = 65536;
// With less, starting a thread would take longer than it saves.
const LEAST_TEXT_FOR_THREADS = 500_000;

export function addTest(program: Command): void {
  const command = program
    .command('test')
    .description('tag data with a model')
    .argument('[files...]', 'data, with or without gold labels (default: standard input)')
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
    .option('--model-encoding <name>', 'of a model that CRF++ trained on text that was not UTF-8', 'utf-8');
  withDataOptions(withThreadOption(command), ['raw']).action(tag);
}

async function tag(files: string[], options: Options): Promise<void> {
  const output = options.output === '-' ? undefined : options.output;
  if (output) checkOutput(output, [options.model, ...files]);
  const model = await blaming(
    { model: options.model },
    () => readModelFile(options.model, options.modelEncoding),
    '--model-encoding',
  );

  const corpora: Corpus[] = [];
  let crew: Crew | undefined;
  for (const file of files.length > 0 ? files : [STANDARD_INPUT]) {
    await blaming({ test: file }, async () => {
      const text = await readText(file, options.encoding, 'test');
      if (text.length >= LEAST_TEXT_FOR_THREADS) crew ??= hireCrew(options);
      const { format } = options;
      const corpus =
        format === 'raw'
          ? parseRawText(text, { ...model, byCharacter: readsCharacters(model) })
          : readForLabels(text, { ...options, format }, model.labels, 'test').corpus;
      checkTaggable(model, corpus, 'test');
      if (!format && corpus.columnCount === 1 && !isByCharacter(corpus) && readsCharacters(model)) {
        console.error(
          'crf-workbench: warning: this model reads a character a row; for plain text add --format raw',
        );
      }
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
        crew,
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
