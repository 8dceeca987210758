import { useWindowEvent } from '@mantine/hooks';
import { IconArrowsMaximize, IconArrowsMinimize } from '@tabler/icons-react';
import { t } from '../../engine/language';
import { IconButton } from '../common/IconButton';
import { IS_EMBEDDED } from './embedding';
import { useApp } from './store';

export function ExpandButton() {
  const expanded = useApp((app) => app.expanded);
  useWindowEvent('keydown', ({ key, defaultPrevented, target }) => {
    const isInPopup =
      target instanceof Element && target.closest('[role="dialog"], [role="menu"], [aria-expanded="true"]');
    if (key === 'Escape' && !defaultPrevented && !isInPopup) useApp.setState({ expanded: false });
  });
  if (IS_EMBEDDED) return null;
  return (
    <IconButton
      label={expanded ? t`Show the editors again` : t`Fill the window`}
      icon={expanded ? IconArrowsMinimize : IconArrowsMaximize}
      onClick={() => useApp.setState({ expanded: !expanded })}
    />
  );
}
