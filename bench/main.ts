// npm run bench -- [FOLDER...]: docs/benchmarks.md gives the method.
import { program } from 'commander';
import { cpus } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { wholeArgument } from '../cli/arguments';
import { messageOf } from '../web/engine/errors';
import { timeCommandLine } from './command-line';
import { timeLattice } from './lattice';
import { MODEL_COLUMNS, modelRows } from './models';
import { timePage, withPage } from './page';
import { runPeer } from './peer';
import { medianBy, printTable } from './report';

const SHARED = resolve('../shared');
const TOLERANCE = 0.001;

interface Options {
  runs: number;
  python: string;
  peer: string | false;
  models?: boolean;
}

async function trainingRow(folder: string, { runs, python, peer: script }: Options): Promise<string[]> {
  const commandLine = await medianBy(runs, () => timeCommandLine(folder));
  const page = await medianBy(runs, () => withPage((opened) => timePage(opened, folder)));
  const peer = script ? runPeer(python, script, folder) : undefined;
  const optimum = Math.min(peer?.objective ?? Infinity, commandLine.objective);
  const peerSeconds = peer?.seconds_and_objective.find(
    ([, objective]) => objective <= optimum * (1 + TOLERANCE),
  )?.[0];
  const timed = ({ seconds, objective }: { seconds: number; objective: number }) => {
    const ratio =
      objective > optimum * (1 + TOLERANCE)
        ? ' (short of the optimum)'
        : peerSeconds
          ? ` (${(peerSeconds / seconds).toFixed(1)}×)`
          : '';
    return `${seconds.toFixed(2)} s${ratio}`;
  };
  return [
    basename(folder),
    peerSeconds ? `${peerSeconds.toFixed(2)} s` : '–',
    timed(commandLine),
    timed(page),
    peer ? `${(100 * (commandLine.objective / optimum - 1)).toFixed(3)}%` : '–',
    page.longestTaskMs > 0 ? `${page.longestTaskMs.toFixed(0)} ms` : 'under 50 ms',
  ];
}

program
  .name('npm run bench --')
  .argument('[folders...]', 'each holding template, train.txt and test.txt (default: the shared corpora)')
  .option('--runs <count>', 'of our own; the median counts', wholeArgument(1), 5)
  .option('--python <path>', 'a Python that has python-crfsuite', process.env.PYTHON ?? 'python3')
  .option('--peer <script>', 'the script that times CRFsuite', join(SHARED, 'peers/crfsuite_peer.py'))
  .option('--no-peer', 'time only the workbench')
  .option('--models', 'in place of all that, score and time every kind of model')
  .action(async (given: string[], options: Options) => {
    const folders =
      given.length > 0
        ? given
        : ['zh-seg', 'pos', 'ner', 'chunking'].map((name) => join(SHARED, 'corpora', name));
    console.log(`${cpus().length} × ${cpus()[0].model}, Node ${process.version}\n`);
    if (options.models) return printTable(MODEL_COLUMNS, folders.flatMap(modelRows));
    const rows = [];
    for (const folder of folders) rows.push(await trainingRow(resolve(folder), options));
    printTable(
      ['corpus', 'CRFsuite', 'command line', 'page', 'above the optimum', 'longest task in the page'],
      rows,
    );
    printTable(['lattice, 40 tokens × 22 labels', 'median', 'slowest tenth'], await withPage(timeLattice));
  })
  .parseAsync()
  .catch((error: unknown) => program.error(messageOf(error)));
