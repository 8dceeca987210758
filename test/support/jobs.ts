import { parseColumns } from '../../web/engine/data/columns';
import { parseTemplates } from '../../web/engine/features/template';
import { seededRandom } from '../../web/engine/random';
import { finish } from '../../web/engine/training/optimiser';
import { DEFAULT_SETTINGS } from '../../web/engine/training/settings';
import { startTraining } from '../../web/engine/training/start';

export const asText = (sequences) =>
  sequences.map((rows) => rows.map((row) => `${row.join(' ')}\n`).join('')).join('\n');

export function jobOf(data, template, settings = {}) {
  return {
    train: parseColumns(data),
    templates: parseTemplates(template),
    settings: { ...DEFAULT_SETTINGS, ...settings },
  };
}

export const train = (data, template, settings = {}) => runJob(jobOf(data, template, settings));

export function runJob(job) {
  const training = startTraining(job);
  const iterations = [];
  while (!training.stop) iterations.push(finish(training.step()));
  return { training, iterations, model: training.model, objective: iterations.at(-1).objective };
}

/** Rows of word, class and label from a noisy chain, so that both U and B features help. */
export function syntheticSequences({ count, length, labelCount, seed = 1 }) {
  const random = seededRandom(seed);
  const below = (limit) => Math.floor(random() * limit);
  return Array.from({ length: count }, () => {
    let label = below(labelCount);
    return Array.from({ length: 1 + below(length) }, () => {
      label = random() < 0.7 ? (label + 1) % labelCount : below(labelCount);
      const word = random() < 0.7 ? label * 5 + below(8) : below(5 * labelCount);
      return [`w${word}`, `c${word % 3}`, `L${label}`];
    });
  });
}
