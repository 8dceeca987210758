// npm run bench -- [FOLDER...]: docs/benchmarks.md gives the method.
import { program } from 'commander';
import { cpus } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { wholeArgument } from '../cli/arguments';
import { messageOf } from '../web/engine/errors';
import { timeLattice } from './lattice';
import { MODEL_COLUMNS, modelRows } from './models';
import { withPage } from './page';
import { type PeerOptions, runPeer } from './peer';
import { printTable } from './report';
import { STAGE_COLUMNS, stageRows } from './stages';
import { TARGET_COLUMNS, targetRows } from './targets';
import { taskOf } from './task';
import { besidePeer, timeBoth } from './training';

const SHARED = resolve('../shared');
const CORPORA = join(SHARED, 'corpora');

interface Options extends PeerOptions {
  runs: number;
  models?: boolean;
}

async function printFolders(folders: string[], options: Options): Promise<void> {
  const rows = [];
  for (const folder of folders) {
    const task = taskOf(resolve(folder));
    rows.push([
      basename(folder),
      ...besidePeer(task, await timeBoth(options.runs, task), runPeer(options, task)),
    ]);
  }
  printTable(['corpus', 'CRFsuite', 'command line', 'page'], rows);
}

async function printTargets(options: Options): Promise<void> {
  const rows = [];
  for await (const row of targetRows(CORPORA, options)) {
    // The whole table takes a quarter of an hour.
    console.error(row.join(' | '));
    rows.push(row);
  }
  printTable(TARGET_COLUMNS, rows);
  printTable(STAGE_COLUMNS, stageRows(taskOf(join(CORPORA, 'chunking'))));
  printTable(['lattice, 40 tokens × 22 labels', 'median', 'slowest tenth'], await withPage(timeLattice));
}

program
  .name('npm run bench --')
  .argument(
    '[folders...]',
    'each holding template, train.txt and test.txt (default: the targets, on the shared corpora)',
  )
  .option('--runs <count>', 'of our own; the median counts', wholeArgument(1), 3)
  .option('--python <path>', 'a Python that has python-crfsuite', process.env.PYTHON ?? 'python3')
  .option('--peer <script>', 'the script that times CRFsuite', join(SHARED, 'peers/crfsuite_peer.py'))
  .option('--no-peer', 'time only the workbench')
  .option('--models', 'in place of all that, score and time every kind of model')
  .action(async (given: string[], options: Options) => {
    console.log(`${cpus().length} × ${cpus()[0].model}, Node ${process.version}\n`);
    if (!options.models) return given.length > 0 ? printFolders(given, options) : printTargets(options);
    const folders =
      given.length > 0 ? given : ['zh-seg', 'pos', 'ner', 'chunking'].map((name) => join(CORPORA, name));
    printTable(MODEL_COLUMNS, folders.flatMap(modelRows));
  })
  .parseAsync()
  .catch((error: unknown) => program.error(messageOf(error)));
