import { Button } from '@mantine/core';
import { IconFolders } from '@tabler/icons-react';
import { lazy, Suspense, useState } from 'react';
import { t } from '../../engine/language';
import { useCurrent } from './current';

const ProjectDialog = lazy(() => import('./ProjectDialog'));

export function ProjectButton() {
  const name = useCurrent((current) => current.name);
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button leftSection={<IconFolders size={15} />} onClick={() => setOpen(true)}>
        {t`Projects and examples`}
      </Button>
      <span className="project-name muted" title={name}>
        {name}
      </span>
      <Suspense>{isOpen && <ProjectDialog onClose={() => setOpen(false)} />}</Suspense>
    </>
  );
}
