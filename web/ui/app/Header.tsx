import { Button, useComputedColorScheme, useMantineColorScheme } from '@mantine/core';
import { IconMoon, IconPresentation, IconSchool, IconSun } from '@tabler/icons-react';
import { useLayoutEffect } from 'react';
import { t } from '../../engine/language';
import { IconButton } from '../common/IconButton';
import { LanguageSwitch } from '../language/LanguageSwitch';
import { useLessons } from '../lessons/store';
import { ModelMenu } from '../model/ModelMenu';
import { ProjectButton } from '../project/ProjectButton';
import { useApp } from './store';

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
  return (
    <header className="header">
      <h1>
        <img src="./icon.svg" alt="" />
        <span>CRF Workbench</span>
      </h1>
      <LessonsButton />
      <div className="header-project">
        <ProjectButton />
      </div>
      <div className="header-files">
        <ModelMenu />
      </div>
      <div className="header-display">
        <PresentationButton />
        <ColoursButton />
        <LanguageSwitch />
      </div>
    </header>
  );
}
