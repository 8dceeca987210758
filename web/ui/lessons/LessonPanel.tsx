import { IconFileImport, IconLayoutDashboard, IconList, IconRestore, IconX } from '@tabler/icons-react';
import { useEffect, useRef } from 'react';
import { messageOf } from '../../engine/errors';
import { t } from '../../engine/language';
import { FileInput } from '../common/FileInput';
import { IconButton } from '../common/IconButton';
import { shelveFile } from './content/shelf';
import { LessonList } from './LessonList';
import './lessons.css';
import { followLessons, restart, showAll, usePlayer } from './player';
import { Spotlight } from './Spotlight';
import { StepBar, StepBody } from './StepView';
import { useLessons } from './store';
import { inLanguage } from './words';

const openFile = (file: File) =>
  shelveFile(file).then(
    (lesson) => useLessons.setState({ lesson, step: 0 }),
    (error: unknown) => usePlayer.setState({ fault: messageOf(error) }),
  );

export default function LessonPanel() {
  useEffect(followLessons, []);
  const isListing = useLessons(({ lesson }) => lesson === undefined);
  const { playing, entered, fault, showsAll } = usePlayer();
  const chooser = useRef<HTMLInputElement>(null);
  const panel = useRef<HTMLElement>(null);
  // Choosing a lesson or a step can remove the button that had the focus.
  useEffect(() => {
    if (document.activeElement === document.body) panel.current!.focus({ preventScroll: true });
    // On a phone the whole page scrolls, and the new step starts above the button that led to it.
    panel.current!.scrollIntoView({ block: 'nearest' });
  }, [entered, isListing]);
  const title = playing ? inLanguage(playing.lesson.title) : { text: t`Lessons` };
  return (
    <section ref={panel} className="panel lesson" aria-label={t`Lessons`} tabIndex={-1}>
      <div className="toolbar lesson-head">
        {!isListing && (
          <IconButton
            label={t`All lessons`}
            icon={IconList}
            onClick={() => useLessons.setState({ lesson: undefined, step: 0 })}
          />
        )}
        <h2 lang={title.lang}>{title.text}</h2>
        {isListing && (
          <IconButton
            label={t`Try a lesson file`}
            icon={IconFileImport}
            onClick={() => chooser.current!.click()}
          />
        )}
        {playing && (
          <>
            <IconButton label={t`Reset the step`} icon={IconRestore} onClick={restart} />
            <IconButton
              label={t`Show every panel`}
              icon={IconLayoutDashboard}
              pressed={showsAll}
              onClick={() => showAll(!showsAll)}
            />
          </>
        )}
        <IconButton
          label={t`Close the lessons`}
          icon={IconX}
          onClick={() => useLessons.setState({ open: false })}
        />
        <FileInput ref={chooser} label={t`lesson file`} onFile={(file) => void openFile(file)} />
      </div>
      {fault && (
        <p role="alert" className="problem">
          {fault}
        </p>
      )}
      {isListing && <LessonList />}
      {playing && (
        <>
          <StepBody key={entered} step={playing.lesson.steps[playing.index]} />
          <StepBar {...playing} />
          <Spotlight />
        </>
      )}
    </section>
  );
}
