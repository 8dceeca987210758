import { useWindowEvent } from '@mantine/hooks';
import { IconArrowsMaximize, IconArrowsMinimize } from '@tabler/icons-react';
import { IconButton } from '../common/IconButton';
import { useApp } from './store';

export function ExpandButton() {
  const expanded = useApp((app) => app.expanded);
  useWindowEvent('keydown', ({ key, defaultPrevented, target }) => {
    const isInPopup =
      target instanceof Element && target.closest('[role="dialog"], [role="menu"], [aria-expanded="true"]');
    if (key === 'Escape' && !defaultPrevented && !isInPopup) useApp.setState({ expanded: false });
  });
  return (
    <IconButton
      label={expanded ? 'Show the editors again' : 'Fill the window'}
      icon={expanded ? IconArrowsMinimize : IconArrowsMaximize}
      onClick={() => useApp.setState({ expanded: !expanded })}
    />
  );
}
