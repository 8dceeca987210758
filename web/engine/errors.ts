export type InputSource = 'data' | 'test' | 'template' | 'model' | 'settings';

/** A fault in what the user gave, as plain data that can cross to and from a worker. */
export interface Problem {
  source: InputSource;
  cause: string;
  /** Counted from 1. */
  line?: number;
}

export function describeProblem({ line, cause }: Problem): string {
  return line === undefined ? cause : `line ${line}: ${cause}`;
}

export class InputError extends Error {
  readonly problem: Problem;

  constructor(source: InputSource, cause: string, line?: number) {
    const problem = { source, cause, line };
    super(describeProblem(problem));
    this.problem = problem;
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
