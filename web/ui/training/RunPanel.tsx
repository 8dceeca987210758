import { Button } from '@mantine/core';
import { useHotkeys, useMediaQuery } from '@mantine/hooks';
import {
  IconPlayerPause,
  IconPlayerPlay,
  IconPlayerPlayFilled,
  IconPlayerSkipForward,
  IconPlayerStop,
} from '@tabler/icons-react';
import { Suspense, useRef } from 'react';
import { create } from 'zustand';
import { useShallow } from 'zustand/react/shallow';
import { t } from '../../engine/language';
import { lazyAfterFirstScreen } from '../app/first-screen';
import { notify, useApp } from '../app/store';
import { Guard } from '../common/Guard';
import { type LessonLayout, useLessons } from '../lessons/store';
import { cancel, setPaused, step, train } from './actions';
import { SettingsBar } from './SettingsBar';
import { Status } from './Status';
import { useRun } from './store';
import './training.css';

const Curves = lazyAfterFirstScreen(() => import('./Curves'));

function trainAfresh(): void {
  notify();
  void train();
}

function Controls() {
  const { isPaused, isActive } = useRun(
    useShallow(({ state, preparing }) => ({
      isPaused: state === 'paused',
      isActive: state !== 'stopped' || !!preparing,
    })),
  );
  const trainButton = useRef<HTMLButtonElement>(null);
  useHotkeys([['mod+Enter', ({ isComposing }) => isComposing || trainAfresh()]], [], true);
  return (
    <>
      <Button
        variant="filled"
        leftSection={<IconPlayerPlayFilled size={15} />}
        title={t`Start a run (Ctrl+Enter)`}
        ref={trainButton}
        data-control="train"
        onClick={trainAfresh}
      >
        {t`Train`}
      </Button>
      <Button.Group className="run-steps">
        <Button
          title={isPaused ? t`Resume` : t`Pause`}
          data-control="pause"
          leftSection={isPaused ? <IconPlayerPlay size={15} /> : <IconPlayerPause size={15} />}
          disabled={!isActive}
          onClick={() => setPaused(!isPaused)}
        >
          {isPaused ? t`Resume` : t`Pause`}
        </Button>
        <Button
          leftSection={<IconPlayerSkipForward size={15} />}
          title={isActive ? t`One iteration` : t`Start a new run, and go an iteration at a time`}
          data-control="step"
          onClick={step}
        >
          {isActive ? t`Step` : t`Step from 0`}
        </Button>
        <Button
          leftSection={<IconPlayerStop size={15} />}
          title={t`Stop, and keep the model so far`}
          disabled={!isActive}
          onClick={() => {
            cancel();
            trainButton.current?.focus();
          }}
        >
          {t`Cancel`}
        </Button>
      </Button.Group>
    </>
  );
}

/** Absent until the user chooses. `during` is the lesson step on screen at the time. */
const useCurvesChoice = create<{ isShown?: boolean; during?: LessonLayout }>(() => ({}));

/** Where the curves would push the panel below out of sight, they start folded away. */
function useCurvesShown(): boolean {
  const isShort = useMediaQuery('(max-height: 850px)', false, { getInitialValueInEffect: false });
  const presenting = useApp((app) => app.presenting);
  const layout = useLessons((lessons) => lessons.layout);
  const { isShown, during } = useCurvesChoice();
  // A step that points at the curves opens them, whatever was chosen before it.
  if (layout?.curves && during !== layout) return true;
  return isShown ?? (!presenting || !isShort);
}

export function RunPanel() {
  const hasCurves = useCurvesShown();
  return (
    <section className="panel run" aria-label={t`Run`}>
      <div className="toolbar">
        <Controls />
        <SettingsBar />
      </div>
      <Status>
        <button
          className="link muted"
          aria-expanded={hasCurves}
          onClick={() =>
            useCurvesChoice.setState({ isShown: !hasCurves, during: useLessons.getState().layout })
          }
        >
          {hasCurves ? t`Hide curves` : t`Show curves`}
        </button>
      </Status>
      {hasCurves && (
        <div className="curves" data-control="curves">
          <Guard>
            <Suspense>
              <Curves />
            </Suspense>
          </Guard>
        </div>
      )}
    </section>
  );
}
