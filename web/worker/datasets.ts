import { parseColumns } from '../engine/data/columns';
import { type Corpus, splitCorpus, tokenCount } from '../engine/data/corpus';
import { attempt, type Problem } from '../engine/errors';
import type { Inputs } from './protocol';

export interface Datasets {
  train: Corpus;
  test?: Corpus;
  /** Whether the test part is held out of the training text. */
  isSplit: boolean;
  /** Test data is optional, so a fault in it leaves it out and stops nothing. */
  testProblem?: Problem;
}

export function readDatasets(inputs: Inputs, checkTest: (train: Corpus, test: Corpus) => void): Datasets {
  const train = parseColumns(inputs.data);
  if (inputs.split > 0 && tokenCount(train) > 0) {
    return { ...splitCorpus(train, inputs.split, inputs.settings.seed), isSplit: true };
  }
  const read = attempt(() => {
    const test = parseColumns(inputs.test, 'test');
    if (tokenCount(test) === 0) return undefined;
    checkTest(train, test);
    return test;
  });
  return read.problem
    ? { train, isSplit: false, testProblem: read.problem }
    : { train, isSplit: false, test: read.value };
}
