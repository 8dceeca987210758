import { Button, Menu } from '@mantine/core';
import { IconChevronDown, IconDownload, IconFileText, IconPencil, IconUpload } from '@tabler/icons-react';
import { lazy, Suspense, useRef, useState } from 'react';
import { describeProblem } from '../../engine/errors';
import { t } from '../../engine/language';
import { notify, useApp } from '../app/store';
import { ask } from '../app/worker';
import { FileInput } from '../common/FileInput';
import { download } from '../common/files';
import { useLattice } from '../lattice/store';
import { replaceModel } from '../training/actions';
import { useRun } from '../training/store';

const EncodingDialog = lazy(() => import('../common/EncodingDialog'));
const HandMadeDialog = lazy(() => import('./HandMadeDialog'));

async function save(format: 'binary' | 'text'): Promise<void> {
  const { edits } = useLattice.getState();
  useRun.setState({ preparing: t`Writing the model file` });
  const file = await ask((session) => session.modelFile(format, edits));
  useRun.setState({ preparing: undefined });
  const kind = useRun.getState().model?.kind;
  const obstacle = await ask((session) => session.obstacle());
  if (file) download(`${kind}.model${format === 'text' ? '.txt' : ''}`, file);
  if (file && obstacle)
    notify(t`Saved, but ${obstacle}. The workbench and its command line read it in full.`);
}

async function open(file: File, encoding: string): Promise<boolean> {
  const problem = await replaceModel(
    t`Reading the model`,
    (session, inputs) => session.openModel(file, encoding, inputs),
    file.name,
  );
  if (problem && !problem.needsEncoding)
    notify(t`“${file.name}” was not opened: ${describeProblem(problem)}.`);
  return !problem?.needsEncoding;
}

const setEntering = (isEnteringModel: boolean) => useApp.setState({ isEnteringModel });

export function ModelMenu() {
  const hasModel = useRun((run) => !!run.model);
  const isCrf = useRun(({ model }) => model?.kind === 'crf');
  const chooser = useRef<HTMLInputElement>(null);
  const more = useRef<HTMLButtonElement>(null);
  const [undecoded, setUndecoded] = useState<File>();
  const isEntering = useApp((app) => app.isEnteringModel);
  function enterByHand(): void {
    // The menu's item will be gone when the dialog gives the focus back.
    more.current!.focus();
    setEntering(true);
  }
  return (
    <>
      <Button.Group>
        <Button
          leftSection={<IconDownload size={15} />}
          title={t`A CRF is saved as a binary CRF++ model`}
          disabled={!hasModel}
          onClick={() => void save('binary')}
        >
          {t`Download model`}
        </Button>
        <Menu returnFocus={!isEntering}>
          <Menu.Target>
            <Button ref={more} px={6} aria-label={t`More model actions`} title={t`More model actions`}>
              <IconChevronDown size={15} />
            </Button>
          </Menu.Target>
          <Menu.Dropdown>
            <Menu.Item
              leftSection={<IconFileText size={16} />}
              disabled={!isCrf}
              onClick={() => void save('text')}
            >
              {t`Download as a text model`}
            </Menu.Item>
            <Menu.Item leftSection={<IconPencil size={16} />} onClick={enterByHand}>
              {t`Enter a model by hand…`}
            </Menu.Item>
          </Menu.Dropdown>
        </Menu>
      </Button.Group>
      <Button
        leftSection={<IconUpload size={15} />}
        title={t`A CRF++ model, binary or text`}
        onClick={() => chooser.current?.click()}
      >
        {t`Open model`}
      </Button>
      <FileInput
        ref={chooser}
        label={t`model file`}
        onFile={async (file) => (await open(file, 'utf-8')) || setUndecoded(file)}
      />
      <Suspense>
        {undecoded && (
          <EncodingDialog
            file={undecoded}
            hasPreview={false}
            onChoose={(encoding) => open(undecoded, encoding)}
            onClose={() => setUndecoded(undefined)}
          />
        )}
        {isEntering && <HandMadeDialog onClose={() => setEntering(false)} />}
      </Suspense>
    </>
  );
}
