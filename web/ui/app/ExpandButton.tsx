import { IconArrowsMaximize, IconArrowsMinimize } from '@tabler/icons-react';
import { IconButton } from '../common/IconButton';
import { useApp } from './store';

export function ExpandButton() {
  const expanded = useApp((app) => app.expanded);
  return (
    <IconButton
      label={expanded ? 'Show the editors again' : 'Fill the window'}
      icon={expanded ? IconArrowsMinimize : IconArrowsMaximize}
      onClick={() => useApp.setState({ expanded: !expanded })}
    />
  );
}
