import { join } from 'node:path';

/** One training run, on files. */
export interface Task {
  template: string;
  train: string;
  test: string;
  /** In place of L2. C is 1 either way. */
  l1?: boolean;
  tolerance?: number;
  /** This many of plain L-BFGS, in place of the fastest way to the optimum. */
  iterations?: number;
  threads?: 1;
}

export interface Timing {
  seconds: number;
  objective: number;
  /** Without the set-up. */
  secondsEachPass: number;
}

export function taskOf(folder: string): Task {
  const [template, train, test] = ['template', 'train.txt', 'test.txt'].map((name) => join(folder, name));
  return { template, train, test };
}
