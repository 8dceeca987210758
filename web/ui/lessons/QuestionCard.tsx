import { Button, TextInput } from '@mantine/core';
import { IconCheck, IconEye, IconX } from '@tabler/icons-react';
import { type FormEvent, useEffect, useId, useRef, useState } from 'react';
import { t, tx } from '../../engine/language';
import type { Question } from './content/schema';
import { type Answer, type Choice, choicesOf, readTyped, type Verdict } from './marking';
import { answer, usePlayer } from './player';
import { LiveFormula, Prose } from './Prose';
import { written } from './values/live';

const Said = ({ say }: Pick<Choice, 'say'>) => (typeof say === 'string' ? say : <Prose words={say} inline />);

function TypedAnswer({ isDisabled }: { isDisabled: boolean }) {
  const [text, setText] = useState('');
  const [isUnread, setUnread] = useState(false);
  function submit(event: FormEvent): void {
    event.preventDefault();
    const number = readTyped(text);
    setUnread(number === undefined);
    if (number !== undefined) answer(number);
  }
  return (
    <form onSubmit={submit}>
      <TextInput
        aria-label={t`Your answer`}
        placeholder={t`A number, or a sum: 2*3+1`}
        autoComplete="off"
        flex={1}
        value={text}
        error={isUnread && t`Type a number, or arithmetic such as 3/4 or 2*log(3).`}
        onChange={({ target }) => setText(target.value)}
      />
      <Button type="submit" variant="filled" disabled={isDisabled}>
        {t`Check`}
      </Button>
    </form>
  );
}

const ICONS = { right: IconCheck, wrong: IconX, shown: IconEye };

function Marked({
  question,
  verdict,
  choices,
}: {
  question: Question;
  verdict: Verdict;
  choices?: Choice[];
}) {
  const element = useRef<HTMLDivElement>(null);
  // The button that had the focus is gone, and the explanation may start below the fold.
  useEffect(() => {
    element.current!.focus({ preventScroll: true });
    element.current!.scrollIntoView({ block: 'nearest' });
  }, []);
  const said = (given: Answer, key: string) => (
    <b key={key} className={key}>
      <Said say={choices?.find((choice) => choice.key === given)?.say ?? written(given)} />
    </b>
  );
  const { mark, given, right } = verdict;
  const truth = said(mark === 'right' && typeof given === 'string' ? given : right[0], 'truth');
  const Icon = ICONS[mark];
  return (
    <div ref={element} tabIndex={-1} className="marked">
      <p className="verdict">
        <Icon size="1.25em" stroke={2.6} aria-hidden />
        <span>
          {mark === 'right'
            ? tx`Right: ${truth}.`
            : mark === 'wrong'
              ? tx`You said ${said(given!, 'given')}. The engine gives: ${truth}.`
              : tx`The engine gives: ${truth}.`}
        </span>
      </p>
      <LiveFormula tex={question.formula} />
      <Prose words={question.explain} />
    </div>
  );
}

export function QuestionCard({ question }: { question: Question }) {
  const { stage, moments, verdict } = usePlayer();
  const choices = choicesOf(question, moments?.now ?? {});
  const isDisabled = stage !== 'ready' || !moments;
  const heading = useId();
  return (
    <div className="question" role="group" aria-labelledby={heading} data-mark={verdict?.mark}>
      <div className="toolbar">
        <h4 id={heading} className="spacer">{t`Predict, then see`}</h4>
        {stage === 'revealing' ? (
          <progress aria-label={t`Working it out`} />
        ) : (
          !verdict && (
            <button className="link muted" disabled={isDisabled} onClick={() => answer()}>
              {t`Just show me`}
            </button>
          )
        )}
      </div>
      <Prose words={question.ask} asAsked />
      {verdict ? (
        <Marked question={question} verdict={verdict} choices={choices} />
      ) : choices ? (
        <div className="toolbar choices">
          {choices.map(({ key, say }) => (
            <Button key={key} disabled={isDisabled} onClick={() => answer(key)}>
              <Said say={say} />
            </Button>
          ))}
        </div>
      ) : (
        <TypedAnswer isDisabled={isDisabled} />
      )}
    </div>
  );
}
