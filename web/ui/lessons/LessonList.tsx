import { IconCheck } from '@tabler/icons-react';
import { useEffect, useState } from 'react';
import { messageOf } from '../../engine/errors';
import { t } from '../../engine/language';
import type { Lesson } from './content/schema';
import { listLessons, type Shelved } from './content/shelf';
import { forgetProgress, useProgress } from './progress';
import { useLessons } from './store';
import { inLanguage } from './words';

function Entry({ id, lesson, number }: { id: string; lesson: Lesson; number: number }) {
  const progress = useProgress(({ lessons }) => lessons[id]);
  const total = lesson.steps.length;
  const done = lesson.steps.filter((_, k) => progress?.marks[k]).length;
  const [title, summary] = [inLanguage(lesson.title), lesson.summary && inLanguage(lesson.summary)];
  return (
    <button
      onClick={() => useLessons.setState({ lesson: id, step: done < total ? (progress?.step ?? 0) : 0 })}
    >
      <span className="lesson-number" data-done={done === total}>
        {done === total ? <IconCheck size="1.1em" stroke={3} aria-hidden /> : number}
      </span>
      <span className="spacer">
        <b lang={title.lang}>{title.text}</b>
        {summary && <small lang={summary.lang}>{summary.text}</small>}
      </span>
      {progress && <small>{t`${done} of ${total} done`}</small>}
    </button>
  );
}

export function LessonList() {
  const [shelf, setShelf] = useState<Shelved[]>();
  const hasProgress = useProgress(({ lessons }) => Object.keys(lessons).length > 0);
  useEffect(
    () =>
      void listLessons().then(setShelf, (error: unknown) => setShelf([{ id: '', fault: messageOf(error) }])),
    [],
  );
  return (
    <div className="lesson-body lesson-list" aria-busy={!shelf}>
      <p className="muted">{t`Each lesson brings its own example. Your project comes back when you leave.`}</p>
      {shelf ? (
        <ol>
          {shelf.map(({ id, lesson, fault }, k) => (
            <li key={id}>
              {lesson ? <Entry id={id} lesson={lesson} number={k + 1} /> : <p className="problem">{fault}</p>}
            </li>
          ))}
        </ol>
      ) : (
        <progress aria-label={t`Fetching the lessons`} />
      )}
      {hasProgress && (
        <button className="link muted" onClick={forgetProgress}>{t`Forget my progress`}</button>
      )}
    </div>
  );
}
