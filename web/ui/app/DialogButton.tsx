import { Button } from '@mantine/core';
import { useDidUpdate } from '@mantine/hooks';
import type { Icon } from '@tabler/icons-react';
import { type ComponentType, Suspense, useRef, useState } from 'react';
import { Guard } from '../common/Guard';

interface Props {
  label: string;
  icon: Icon;
  /** Loaded on demand. */
  dialog: ComponentType<{ onClose(): void }>;
}

export function DialogButton({ label, icon: Picture, dialog: Dialog }: Props) {
  const [isOpen, setOpen] = useState(false);
  const button = useRef<HTMLButtonElement>(null);
  // Mantine gives the focus back only from a dialog that stays mounted.
  useDidUpdate(() => {
    if (!isOpen) button.current?.focus();
  }, [isOpen]);
  return (
    <>
      <Button ref={button} leftSection={<Picture size={15} />} title={label} onClick={() => setOpen(true)}>
        {label}
      </Button>
      {isOpen && (
        <Guard>
          <Suspense>
            <Dialog onClose={() => setOpen(false)} />
          </Suspense>
        </Guard>
      )}
    </>
  );
}
