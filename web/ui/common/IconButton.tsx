import { ActionIcon } from '@mantine/core';
import type { Icon } from '@tabler/icons-react';
import type { ComponentProps } from 'react';

interface Props extends Omit<ComponentProps<'button'>, 'color' | 'style'> {
  label: string;
  icon: Icon;
  /** For a toggle: whether it is on. */
  pressed?: boolean;
}

export function IconButton({ label, icon: Picture, pressed, ...rest }: Props) {
  return (
    <ActionIcon
      aria-label={label}
      title={label}
      aria-pressed={pressed}
      variant={pressed ? 'filled' : 'default'}
      {...rest}
    >
      <Picture style={{ width: '1.0625rem', height: '1.0625rem' }} />
    </ActionIcon>
  );
}
