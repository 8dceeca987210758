import { useComputedColorScheme, useMantineColorScheme } from '@mantine/core';
import { IconMoon, IconSun } from '@tabler/icons-react';
import { IconButton } from '../common/IconButton';
import { ModelMenu } from '../model/ModelMenu';
import { ProjectButton } from '../project/ProjectButton';
import { PANEL_NAMES, useApp } from './store';

export function Header() {
  const { setColorScheme } = useMantineColorScheme();
  const isDark = useComputedColorScheme() === 'dark';
  const panel = useApp((app) => app.panel);
  return (
    <header className="header toolbar">
      <h1>
        <img src="./icon.svg" alt="" width={26} height={26} />
        CRF Workbench
      </h1>
      <ProjectButton />
      <nav aria-label="Panels">
        {PANEL_NAMES.map((name) => (
          <button key={name} aria-current={name === panel} onClick={() => useApp.setState({ panel: name })}>
            {name}
          </button>
        ))}
      </nav>
      <ModelMenu />
      <IconButton
        label={isDark ? 'Light colours' : 'Dark colours'}
        icon={isDark ? IconSun : IconMoon}
        onClick={() => setColorScheme(isDark ? 'light' : 'dark')}
      />
    </header>
  );
}
