import type { ReactNode } from 'react';
import type { Problem } from '../../engine/errors';
import { t, tx } from '../../engine/language';
import { asSentence } from '../common/numbers';
import type { TextName } from '../project/store';
import { revealLine } from './views';

export function ProblemNote({ name, problem }: { name: TextName; problem: Problem }) {
  const told = ({ line, cause }: Pick<Problem, 'line' | 'cause'>) =>
    line === undefined
      ? asSentence(cause)
      : tx<ReactNode>`${(<button key="line" className="link" onClick={() => revealLine(name, line, true)}>{t`Line ${line}`}</button>)}: ${cause}.`;
  return (
    <div className="problem">
      <div role="alert">
        {told(problem)}
        {name === 'test' && t` The test data is left out.`}
      </div>
      {!!problem.others?.length && (
        <ul aria-label={t`More rows with faults`}>
          {problem.others.map((row) => (
            <li key={row.line}>{told(row)}</li>
          ))}
        </ul>
      )}
    </div>
  );
}
