import type { Command } from 'commander';
import { seededRandom } from '../web/engine/random';
import { sampleSequences } from '../web/engine/relatives/hmm';
import { numberArgument, wholeArgument } from './arguments';
import { blaming, print, readModelFile } from './files';

export function addSample(program: Command): void {
  program
    .command('sample')
    .description('draw new labelled sequences from an HMM')
    .requiredOption('-m, --model <file>', 'made with learn --model hmm')
    .option('-n, --count <count>', 'how many', wholeArgument(1, 100_000), 10)
    .option('--seed <number>', 'of the draws', numberArgument, 1)
    .action(async (options: { model: string; count: number; seed: number }) => {
      const model = await blaming({ model: options.model }, async () => readModelFile(options.model));
      if (model.kind !== 'hmm')
        throw new Error('only an HMM models the text itself, so only an HMM can be sampled');
      const sequences = sampleSequences(model, options.count, seededRandom(options.seed));
      await print(sequences.map((rows) => `${rows.map((row) => row.join('\t')).join('\n')}\n\n`).join(''));
    });
}
