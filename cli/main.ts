#!/usr/bin/env node
import { Command } from 'commander';
import { version } from '../package.json';
import { messageOf } from '../web/engine/errors';
import { addEval } from './evaluate';
import { loadKernels } from './files';
import { addLearn } from './learn';
import { addSample } from './sample';
import { addServe } from './serve';
import { addTest } from './tag';

const oneLine = (message: string) =>
  `crf-workbench: ${message
    .trim()
    .replace(/^error: /, '')
    .replace(/\s*\n\s*/g, ' ')}\n`;

const program = new Command('crf-workbench')
  .description('Train linear-chain CRFs with CRF++ data, templates and models.')
  .version(version, '--version')
  .enablePositionalOptions()
  .configureOutput({ outputError: (message, write) => write(oneLine(message)) });
program.hook('preAction', loadKernels);
for (const add of [addLearn, addTest, addEval, addSample, addServe]) add(program);

// A reader that stops early, such as `head`, is no failure, and must not cost `learn` its model.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') program.error(error.message);
});

program.parseAsync().catch((error: unknown) => program.error(messageOf(error)));
