import { execFileSync } from 'node:child_process';
import { statSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { Metrics } from '../web/engine/metrics/score';
import { hundredths } from '../web/engine/wording';
import { CLI, scratchFile, timed } from './command-line';

const MODELS = ['hmm', 'memm', 'memm3', 'crf', 'bilstm', 'bilstm-crf'];

export const MODEL_COLUMNS = [
  'corpus',
  'model',
  'accuracy',
  'span F1',
  'illegal transitions',
  'file',
  'learn',
  'test',
];

/** Every model with its defaults, through `learn`, `test` and `eval`. */
export function modelRows(folder: string): string[][] {
  return MODELS.map((kind) => {
    const model = scratchFile('model');
    const learn = timed([
      'learn',
      '--model',
      kind,
      join(folder, 'template'),
      join(folder, 'train.txt'),
      model,
    ]);
    const test = timed(['test', '-m', model, join(folder, 'test.txt')]);
    const { tokenAccuracy, spans } = JSON.parse(
      execFileSync(process.execPath, [CLI, 'eval', '--json'], { input: test.output, encoding: 'utf8' }),
    ) as Metrics;
    const scores = [
      hundredths(tokenAccuracy),
      hundredths(spans?.lenient.all.f1),
      String(spans?.illegal ?? '–'),
    ];
    return [
      basename(folder),
      kind,
      ...scores,
      `${(statSync(model).size / 1e6).toFixed(1)} MB`,
      ...[learn, test].map(({ seconds }) => `${seconds.toFixed(1)} s`),
    ];
  });
}
