import { t } from './language';

export type InputSource = 'data' | 'test' | 'template' | 'model' | 'settings';

/** A fault in what the user gave, as plain data that can cross to and from a worker. */
export interface Problem {
  source: InputSource;
  cause: string;
  /** Counted from 1. */
  line?: number;
  /** More rows with faults, after the first. */
  others?: { line: number; cause: string }[];
  /** The bytes are not text in the encoding that was named. */
  needsEncoding?: boolean;
}

export function describeProblem({ line, cause }: Problem): string {
  return line === undefined ? cause : t`line ${line}: ${cause}`;
}

export class InputError extends Error {
  readonly problem: Problem;

  constructor(source: InputSource, cause: string, line?: number, details?: Partial<Problem>) {
    const problem = { source, cause, line, ...details };
    super(describeProblem(problem));
    this.problem = problem;
  }
}

/** Faults in the input come back as values. Anything thrown is a crash. */
export type Outcome<Value> = { value: Value; problem?: undefined } | { value?: undefined; problem: Problem };

export function attempt<Value>(task: () => Value): Outcome<Value> {
  try {
    return { value: task() };
  } catch (error) {
    if (error instanceof InputError) return { problem: error.problem };
    throw error;
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
