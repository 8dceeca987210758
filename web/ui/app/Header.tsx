import { Button, useComputedColorScheme, useMantineColorScheme } from '@mantine/core';
import { IconFolders, IconMoon, IconPresentation, IconSchool, IconShare, IconSun } from '@tabler/icons-react';
import { lazy, useLayoutEffect } from 'react';
import { t } from '../../engine/language';
import { IconButton } from '../common/IconButton';
import { LanguageSwitch } from '../language/LanguageSwitch';
import { useLessons } from '../lessons/store';
import { ModelMenu } from '../model/ModelMenu';
import { useCurrent } from '../project/current';
import { keepVisit, leaveVisit } from '../project/visit';
import { DialogButton } from './DialogButton';
import { useApp } from './store';

const ProjectDialog = lazy(() => import('../project/ProjectDialog'));
const ShareDialog = lazy(() => import('../links/ShareDialog'));

function LessonsButton() {
  const open = useLessons((lessons) => lessons.open);
  return (
    <Button
      variant="filled"
      leftSection={<IconSchool size={16} />}
      aria-pressed={open}
      onClick={() => useLessons.setState({ open: !open })}
    >
      {t`Lessons`}
    </Button>
  );
}

function LinkVisit() {
  const isLink = useCurrent(({ visit }) => visit === 'link');
  return (
    isLink && (
      <div className="visit" role="group" aria-label={t`From a link`}>
        <span className="flag" title={t`It is not stored until you edit or keep it.`}>{t`From a link`}</span>
        <button className="link" onClick={keepVisit}>{t`Keep a copy`}</button>
        <button className="link" onClick={() => void leaveVisit()}>{t`Back to my work`}</button>
      </div>
    )
  );
}

function PresentationButton() {
  const presenting = useApp((app) => app.presenting);
  useLayoutEffect(
    () => void document.documentElement.toggleAttribute('data-presenting', presenting),
    [presenting],
  );
  return (
    <IconButton
      className="present"
      label={t`Presentation mode`}
      icon={IconPresentation}
      pressed={presenting}
      onClick={() => useApp.setState({ presenting: !presenting })}
    />
  );
}

function ColoursButton() {
  const { setColorScheme } = useMantineColorScheme();
  const isDark = useComputedColorScheme() === 'dark';
  return (
    <IconButton
      label={isDark ? t`Light colours` : t`Dark colours`}
      icon={isDark ? IconSun : IconMoon}
      onClick={() => setColorScheme(isDark ? 'light' : 'dark')}
    />
  );
}

export function Header() {
  const name = useCurrent((current) => current.name);
  return (
    <header className="header">
      <h1>
        <img src="./icon.svg" alt="" />
        <span>CRF Workbench</span>
      </h1>
      <LessonsButton />
      <div className="header-project">
        <DialogButton label={t`Projects and examples`} icon={IconFolders} dialog={ProjectDialog} />
        <span className="project-name muted" title={name}>
          {name}
        </span>
        <LinkVisit />
      </div>
      <div className="header-files">
        <ModelMenu />
        <DialogButton label={t`Share`} icon={IconShare} dialog={ShareDialog} />
      </div>
      <div className="header-display">
        <PresentationButton />
        <ColoursButton />
        <LanguageSwitch />
      </div>
    </header>
  );
}
