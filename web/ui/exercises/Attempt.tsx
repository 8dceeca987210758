import { Button } from '@mantine/core';
import { type KeyboardEvent, useRef, useState } from 'react';
import type { Blank, Exercise } from '../../engine/exercises/exercise';
import { type Mark, mark } from '../../engine/exercises/marking';
import { t } from '../../engine/language';
import Formula from '../lattice/explain/Formula';
import { Givens } from './Givens';
import { Sheet } from './Sheet';
import { nameOf, optionsOf, taskOf } from './wording';
import { changeAttempt, useAttempts } from './work';
import { equationOf, workingOf } from './working';

const LONGEST_ANSWER = 24;

const verdictOn = (name: string, given: Mark): string =>
  ({
    empty: t`${name}: answer, then press Enter.`,
    unreadable: t`${name}: write a number, such as 12, −3, 0.25 or 1/4.`,
    wrong: t`${name}: not yet. Check it against the formula.`,
    rough: t`${name}: close. Give more decimals, or a fraction.`,
    right: t`${name}: right.`,
  })[given];

/** An exercise on the screen. A blank is marked when it is left, or on Enter. */
export function Attempt({ exercise }: { exercise: Exercise }) {
  const { blanks } = exercise;
  const attempts = useAttempts(exercise);
  const [current, setCurrent] = useState(0);
  const controls = useRef<(HTMLElement | null)[]>([]);
  const marks = blanks.map((blank, k) =>
    attempts[k]?.isSubmitted ? mark(blank, attempts[k].text) : 'empty',
  );
  const rightCount = marks.filter((given) => given === 'right').length;

  function field(blank: Blank) {
    const index = blanks.indexOf(blank);
    const text = attempts[index]?.text ?? '';
    const options = optionsOf(exercise, blank);
    const submit = () => changeAttempt(exercise, index, { isSubmitted: true });
    const shared = {
      ref: (element: HTMLElement | null) => void (controls.current[index] = element),
      value: text,
      'aria-label': nameOf(exercise, blank),
      'aria-invalid': marks[index] !== 'empty' && marks[index] !== 'right',
      onFocus: () => setCurrent(index),
      onBlur: submit,
      onKeyDown(event: KeyboardEvent) {
        // An input method's Enter only ends its composition. Safari tells of that by the key code alone.
        if (event.key !== 'Enter' || event.nativeEvent.isComposing || event.keyCode === 229) return;
        event.preventDefault();
        submit();
        if (mark(blank, text) === 'right') controls.current[index + 1]?.focus();
      },
    };
    return (
      <span
        className="blank"
        data-mark={marks[index]}
        data-current={index === current || undefined}
        data-choice={options && blank.asks}
      >
        {options ? (
          <select
            {...shared}
            onChange={({ target }) =>
              changeAttempt(exercise, index, { text: target.value, isSubmitted: true })
            }
          >
            <option value="">?</option>
            {options.map((option, k) => (
              <option key={k} value={k}>
                {option}
              </option>
            ))}
          </select>
        ) : (
          <input
            {...shared}
            autoComplete="off"
            spellCheck={false}
            enterKeyHint="next"
            maxLength={LONGEST_ANSWER}
            onChange={({ target }) =>
              changeAttempt(exercise, index, { text: target.value, isSubmitted: false })
            }
          />
        )}
      </span>
    );
  }

  const working = workingOf(exercise, blanks[current]);
  const given = marks[current];
  const help =
    given === 'right' ? 'answer' : (attempts[current]?.help ?? (given === 'wrong' ? 'hint' : undefined));
  const nextHelp = help || !working.filled ? 'answer' : 'hint';
  return (
    <div className="exercise">
      <div className="exercise-scroller">
        <p className="exercise-task">{taskOf(exercise)}</p>
        <Givens exercise={exercise} lit={working.givens} />
        <Sheet exercise={exercise} working={working} field={field} />
      </div>
      <div className="exercise-feedback">
        <div className="toolbar">
          <p aria-live="polite" data-mark={given}>
            {rightCount === blanks.length
              ? t`Every blank is right. Well done!`
              : verdictOn(nameOf(exercise, blanks[current]), given)}
          </p>
          <span className="spacer" />
          <span className="muted">{t`${rightCount} of ${blanks.length} right`}</span>
          <Button
            disabled={help === 'answer'}
            onClick={() => {
              changeAttempt(exercise, current, { help: nextHelp });
              controls.current[current]?.focus();
            }}
          >
            {nextHelp === 'hint' ? t`Give a hint` : t`Show the answer`}
          </Button>
        </div>
        <Formula latex={equationOf(working, help)} label={t`How to work it out`} />
      </div>
    </div>
  );
}
