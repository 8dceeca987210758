import type { Problem } from '../../engine/errors';
import { capitalised } from '../common/numbers';
import type { TextName } from '../project/store';
import { revealLine } from './views';

export function ProblemNote({ name, problem }: { name: TextName; problem: Problem }) {
  const told = ({ line, cause }: Pick<Problem, 'line' | 'cause'>) =>
    line === undefined ? (
      `${capitalised(cause)}.`
    ) : (
      <>
        <button className="link" onClick={() => revealLine(name, line, true)}>
          Line {line}
        </button>
        : {cause}.
      </>
    );
  return (
    <div className="problem">
      <div role="alert">
        {told(problem)}
        {name === 'test' && ' The test data is left out.'}
      </div>
      {!!problem.others?.length && (
        <ul aria-label="More rows with faults">
          {problem.others.map((row) => (
            <li key={row.line}>{told(row)}</li>
          ))}
        </ul>
      )}
    </div>
  );
}
