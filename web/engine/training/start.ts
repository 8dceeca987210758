import { loadPatterns } from '../features/patterns';
import { BiLstmTraining } from '../network/training';
import { HmmTraining } from '../relatives/hmm';
import { OutsideScoresTraining } from '../relatives/outside-scores';
import type { Job } from './prepare';
import { checkSettings, isNetwork, type Settings } from './settings';
import type { Trainer } from './trainer';
import { Training } from './training';

/** Await this before parsing a job's template and starting it. The HMM's own template has patterns. */
export const loadForTraining = (template: string, { model }: Settings): Promise<void> =>
  loadPatterns(model === 'hmm' ? undefined : template);

export function startTraining(job: Job): Trainer {
  const { model } = job.settings;
  checkSettings(job.settings);
  if (model === 'hmm') return new HmmTraining(job);
  if (model === 'scores-crf') return new OutsideScoresTraining(job);
  return isNetwork(model) ? new BiLstmTraining(job) : new Training(job);
}
