import { memo, useEffect } from 'react';
import { createPortal } from 'react-dom';
import type { Exercise } from '../../engine/exercises/exercise';
import { t } from '../../engine/language';
import Formula from '../lattice/explain/Formula';
import { Givens } from './Givens';
import { Sheet } from './Sheet';
import { answerText, kindName, nameOf, optionsOf, sizeName, taskOf } from './wording';
import { equationOf, workingOf } from './working';

function Page({ exercise, isKey }: { exercise: Exercise; isKey?: boolean }) {
  const { kind, size, seed, blanks } = exercise;
  return (
    <article>
      <h1>{isKey ? t`Answer key: ${kindName(kind)}` : kindName(kind)}</h1>
      <p className="byline">
        <span>{t`CRF Workbench · seed ${seed} · ${sizeName(size)}`}</span>
        {!isKey && <span className="signature">{t`Your name:`}</span>}
      </p>
      {!isKey && <p>{taskOf(exercise)}</p>}
      {!isKey && kind !== 'marginals' && (
        <p>{t`A transition goes from the row's label a to the column's label b. The start and the stop add nothing.`}</p>
      )}
      {!isKey && <Givens exercise={exercise} />}
      <Sheet
        exercise={exercise}
        field={(blank) => (
          <span className="blank" data-choice={optionsOf(exercise, blank) && blank.asks}>
            {isKey && answerText(exercise, blank)}
          </span>
        )}
      />
      {isKey && (
        <div className="workings">
          {blanks.map((blank, k) => {
            const working = workingOf(exercise, blank);
            const latex = equationOf(
              { ...working, general: working.filled ? '' : working.general },
              'answer',
            );
            return <Formula key={k} latex={latex} label={nameOf(exercise, blank)} />;
          })}
        </div>
      )}
    </article>
  );
}

/** What the browser prints while the panel is open: the blank exercise, and its key on a second page. */
export const Handout = memo(function Handout({ exercise }: { exercise: Exercise }) {
  useEffect(() => {
    document.documentElement.classList.add('has-handout');
    return () => document.documentElement.classList.remove('has-handout');
  }, []);
  return createPortal(
    <div className="handout">
      <Page exercise={exercise} />
      <Page exercise={exercise} isKey />
    </div>,
    document.body,
  );
});
