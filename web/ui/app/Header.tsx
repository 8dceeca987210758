import { useComputedColorScheme, useMantineColorScheme } from '@mantine/core';
import { IconMoon, IconSun } from '@tabler/icons-react';
import { IconButton } from '../common/IconButton';
import { ModelMenu } from '../model/ModelMenu';

export function Header() {
  const { setColorScheme } = useMantineColorScheme();
  const isDark = useComputedColorScheme() === 'dark';
  return (
    <header className="header toolbar">
      <h1>
        <img src="./icon.svg" alt="" width={26} height={26} />
        CRF Workbench
      </h1>
      <span className="spacer" />
      <ModelMenu />
      <IconButton
        label={isDark ? 'Light colours' : 'Dark colours'}
        icon={isDark ? IconSun : IconMoon}
        onClick={() => setColorScheme(isDark ? 'light' : 'dark')}
      />
    </header>
  );
}
