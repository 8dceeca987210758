import { type Corpus, splitCorpus, tokenCount } from '../engine/data/corpus';
import type { Format, Layout } from '../engine/data/formats/format';
import { readData } from '../engine/data/read';
import { attempt, type Problem } from '../engine/errors';
import type { DataInputs } from './protocol';

export interface Datasets {
  /** All of the training text. */
  whole: Corpus;
  format: Format;
  layout: Layout;
  train: Corpus;
  test?: Corpus;
  /** Whether the test part is held out of the training text. */
  isSplit: boolean;
  /** Test data is optional, so a fault in it leaves it out and stops nothing. */
  testProblem?: Problem;
}

export function readDatasets(inputs: DataInputs, checkTest: (train: Corpus, test: Corpus) => void): Datasets {
  const { corpus: whole, format, layout } = readData(inputs.data, inputs.reading);
  const data = { whole, format, layout, train: whole, isSplit: false };
  if (inputs.split > 0 && tokenCount(whole) > 0)
    return { ...data, ...splitCorpus(whole, inputs.split, inputs.seed), isSplit: true };
  const read = attempt(() => {
    const test = readData(inputs.test, inputs.reading, 'test').corpus;
    if (tokenCount(test) === 0) return undefined;
    if (tokenCount(whole) > 0) checkTest(whole, test);
    return test;
  });
  return read.problem ? { ...data, testProblem: read.problem } : { ...data, test: read.value };
}
