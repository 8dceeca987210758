import type { Problem } from '../../engine/errors';
import { capitalised } from '../common/numbers';
import type { TextName } from '../project/store';
import { revealLine } from './views';

export function ProblemNote({ name, problem: { line, cause } }: { name: TextName; problem: Problem }) {
  return (
    <p role="alert" className="problem">
      {line !== undefined && (
        <>
          <button className="link" onClick={() => revealLine(name, line, true)}>
            Line {line}
          </button>
          {': '}
        </>
      )}
      {line === undefined ? capitalised(cause) : cause}.
    </p>
  );
}
