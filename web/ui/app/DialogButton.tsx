import { Button } from '@mantine/core';
import type { Icon } from '@tabler/icons-react';
import { type ComponentType, Suspense, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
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
  function close(): void {
    flushSync(() => setOpen(false));
    button.current?.focus();
  }
  return (
    <>
      <Button ref={button} leftSection={<Picture size={15} />} title={label} onClick={() => setOpen(true)}>
        {label}
      </Button>
      {isOpen && (
        <Guard>
          <Suspense>
            <Dialog onClose={close} />
          </Suspense>
        </Guard>
      )}
    </>
  );
}
