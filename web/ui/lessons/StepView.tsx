import { Button } from '@mantine/core';
import { useHotkeys } from '@mantine/hooks';
import { IconChevronLeft, IconChevronRight } from '@tabler/icons-react';
import { useEffect, useState } from 'react';
import { t, tx } from '../../engine/language';
import type { Lesson, Step } from './content/schema';
import { listIds } from './content/shelf';
import { restart, usePlayer } from './player';
import { useProgress } from './progress';
import { LiveFormula, Prose } from './Prose';
import { QuestionCard } from './QuestionCard';
import { useLessons } from './store';
import type { Moments } from './values/facts';
import { valueOf } from './values/live';
import { inLanguage } from './words';

function holds(claim: string, moments: Moments): boolean {
  try {
    return valueOf(claim, moments) === true;
  } catch {
    return false;
  }
}

/** The numbers follow the reader's edits, but the words around them cannot. */
function Drift({ step }: { step: Step }) {
  const { moments, verdict } = usePlayer();
  const claims = (verdict ? step.question!.claims : step.claims) ?? [];
  const broken = moments && claims.find((claim) => !holds(claim, moments));
  const reset = <button key="reset" className="link" onClick={restart}>{t`Reset the step`}</button>;
  return (
    broken && (
      <p
        className="drift"
        title={broken}
      >{tx`With the model as it is now, some of these words no longer hold. ${reset}`}</p>
    )
  );
}

export function StepBody({ step }: { step: Step }) {
  const { stage, fault, moments } = usePlayer();
  return (
    <article
      className="lesson-body"
      aria-busy={stage !== 'ready'}
      tabIndex={0}
      aria-label={inLanguage(step.title).text}
    >
      <h3>
        <Prose words={step.title} inline />
      </h3>
      <Prose words={step.text} asAsked />
      <LiveFormula tex={step.formula} asAsked />
      {step.question && (moments || !fault) && <QuestionCard question={step.question} />}
      <Drift step={step} />
    </article>
  );
}

function useFollowing(id: string): string | undefined {
  const [ids, setIds] = useState<string[]>([]);
  // Without the index, the last step simply leads to the list.
  useEffect(() => void listIds().then(setIds, () => {}), []);
  return ids.includes(id) ? ids[ids.indexOf(id) + 1] : undefined;
}

export function StepBar({ id, lesson: { steps }, index }: { id: string; lesson: Lesson; index: number }) {
  const marks = useProgress(({ lessons }) => lessons[id]?.marks);
  const isAsking = usePlayer(({ verdict }) => !verdict) && !!steps[index].question;
  const following = useFollowing(id);
  const isLast = index === steps.length - 1;
  const go = (step: number) => useLessons.setState({ step: Math.max(0, Math.min(steps.length - 1, step)) });
  // A presenter's clicker sends these keys. The lattice has its own use for them.
  const paging = (by: number) => (event: KeyboardEvent) => {
    if (event.defaultPrevented) return;
    event.preventDefault();
    // Keys can come faster than steps are drawn.
    go(useLessons.getState().step + by);
  };
  useHotkeys([
    ['PageDown', paging(1), { preventDefault: false }],
    ['PageUp', paging(-1), { preventDefault: false }],
  ]);
  const outcomes = { right: t`answered rightly`, wrong: t`answered wrongly`, shown: t`seen` };
  return (
    <nav className="toolbar step-bar" aria-label={t`Steps`}>
      <Button
        px={6}
        aria-label={t`Previous step`}
        title={t`Previous step`}
        disabled={index === 0}
        onClick={() => go(index - 1)}
      >
        <IconChevronLeft size="1.2em" />
      </Button>
      <ol>
        {steps.map(({ title }, k) => {
          const mark = marks?.[k];
          const name = inLanguage(title).text;
          return (
            <li key={k}>
              <button
                aria-current={k === index ? 'step' : undefined}
                aria-label={mark ? t`Step ${k + 1}: ${name} (${outcomes[mark]})` : t`Step ${k + 1}: ${name}`}
                title={name}
                data-mark={mark}
                onClick={() => go(k)}
              >
                {k + 1}
              </button>
            </li>
          );
        })}
      </ol>
      <Button
        variant={isAsking ? 'default' : 'filled'}
        px={8}
        rightSection={!isLast && <IconChevronRight size="1.2em" />}
        onClick={() => (isLast ? useLessons.setState({ lesson: following, step: 0 }) : go(index + 1))}
      >
        {!isLast ? t`Next` : following ? t`Next lesson` : t`Finish`}
      </Button>
    </nav>
  );
}
