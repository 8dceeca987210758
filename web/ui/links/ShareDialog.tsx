import { Button, Modal, TextInput } from '@mantine/core';
import { useClipboard, useDebouncedValue } from '@mantine/hooks';
import { IconCheck, IconCopy } from '@tabler/icons-react';
import { useEffect, useState } from 'react';
import { messageOf } from '../../engine/errors';
import { t } from '../../engine/language';
import { grouped } from '../../engine/wording';
import { titleOf } from '../app/panels';
import { useApp } from '../app/store';
import { asSentence } from '../common/numbers';
import { useLattice } from '../lattice/store';
import { exportProject } from '../project/export';
import { setPaused } from '../training/actions';
import { useRun } from '../training/store';
import { addressOf, fileAddressOf } from './address';
import { LINK_LIMITS } from './codec';
import './links.css';
import { type Holding, type MadeLink, makeLink } from './make';

/** Past this, a link is unwieldy in a message. */
const LONG_LINK = 4000;
const TYPING_MS = 250;

const HOLDINGS: Record<Holding, () => string> = {
  exercise: () => t`It sets this exercise, and holds none of your data or answers.`,
  project: () => t`There is no model yet, so it holds just the project.`,
  model: () => t`It holds the whole model, so it will always show these numbers.`,
  sentence: () =>
    t`It holds what this sentence needs of the model, so its lattice will always show these numbers. The rest is trained again.`,
  retrained: () =>
    t`The weights do not fit, so the model is trained again. On another machine or in a later release its numbers may differ slightly.`,
  lost: () => t`The opened model does not fit, so the link is without it. Send the model's file as well.`,
};

function iframeOf(code: string): string {
  const frame = Object.assign(document.createElement('iframe'), {
    title: `CRF Workbench: ${titleOf(useApp.getState().panel)}`,
    width: '100%',
    height: '560',
    src: addressOf(code, true),
  });
  frame.setAttribute('loading', 'lazy');
  frame.style.border = '0';
  return frame.outerHTML;
}

function CopyField({ label, action, text }: { label: string; action: string; text: string }) {
  const { copy, copied, error } = useClipboard();
  return (
    <div className="copy-field">
      <TextInput
        label={label}
        value={text}
        readOnly
        onFocus={({ target }) => target.select()}
        error={error && t`The browser did not allow copying. Select the text and copy it yourself.`}
      />
      <Button
        leftSection={copied ? <IconCheck size={15} /> : <IconCopy size={15} />}
        aria-live="polite"
        onClick={() => copy(text)}
      >
        {copied ? t`Copied` : action}
      </Button>
    </div>
  );
}

function Made({ code, holding, hasEarlierData }: MadeLink) {
  const address = addressOf(code);
  return (
    <>
      <CopyField label={t`Link`} action={t`Copy link`} text={address} />
      <CopyField
        label={t`This panel alone, for a web page`}
        action={t`Copy iframe code`}
        text={iframeOf(code)}
      />
      <p className={holding === 'lost' ? 'problem' : undefined}>{HOLDINGS[holding]()}</p>
      {hasEarlierData && (
        <p className="problem">
          {t`It also holds the data as it was when the model was made, with any text that you have since removed. Train again to leave that out.`}
        </p>
      )}
      {address.length > LONG_LINK && (
        <p>
          {t`It is ${grouped(address.length)} characters long. Chat and mail may cut it short, so put it on a web page.`}
        </p>
      )}
    </>
  );
}

function FileField({ address, onChange }: { address: string; onChange(address: string): void }) {
  return (
    <div className="stack">
      <p>
        {t`Export the project, put the file on a web site, and give its address. The link then takes its data from there. Another site than this one must allow cross-origin requests (CORS).`}
      </p>
      <div className="copy-field">
        <TextInput
          label={t`The project file's address`}
          placeholder="https://"
          inputMode="url"
          value={address}
          onChange={({ target }) => onChange(target.value)}
        />
        <Button onClick={exportProject}>{t`Export project`}</Button>
      </div>
    </div>
  );
}

/** The link as the screen now stands. There is none while a run is changing the numbers. */
function useLink(address: string) {
  const isTraining = useRun(({ state, preparing }) => state === 'running' || !!preparing);
  const sentence = useLattice((lattice) => lattice.sentence);
  const [outcome, setOutcome] = useState<{ made?: MadeLink; fault?: string; isTooLarge?: boolean }>({});
  useEffect(() => {
    let isWanted = !isTraining;
    const make = async () => {
      if (address) fileAddressOf(address);
      const made = await makeLink(address || undefined);
      return { made, isTooLarge: !made };
    };
    if (isWanted)
      void make()
        .catch((error: unknown) => ({ fault: messageOf(error) }))
        .then((result) => isWanted && setOutcome(result));
    return () => void (isWanted = false);
  }, [address, isTraining, sentence]);
  return { isTraining, ...(!isTraining && outcome) };
}

export default function ShareDialog({ onClose }: { onClose(): void }) {
  const [address, setAddress] = useState('');
  const [settled] = useDebouncedValue(address.trim(), TYPING_MS);
  const { isTraining, made, fault, isTooLarge } = useLink(settled);
  useEffect(() => useLattice.setState({ playing: false }), []);
  return (
    <Modal opened onClose={onClose} title={t`Share what is on screen`} size="40rem">
      <div className="stack share">
        {isTraining && (
          <p className="toolbar">
            {t`The numbers are still changing. The link follows when the run ends or is paused.`}
            <Button onClick={() => setPaused(true)}>{t`Pause`}</Button>
          </p>
        )}
        {made && <Made {...made} />}
        {(isTooLarge || fault) && (
          <p role="alert" className="problem">
            {fault
              ? asSentence(fault)
              : t`This project is too large for a link, which holds up to ${grouped(LINK_LIMITS.characters)} characters.`}
          </p>
        )}
        {made?.holding !== 'exercise' && (
          <>
            <p className="muted">
              {t`Whoever has the link can read the data. It is not uploaded anywhere, and opening it never changes their own work.`}
            </p>
            <details open={isTooLarge || address !== '' || undefined}>
              <summary>{t`Keep the data in a project file`}</summary>
              <FileField address={address} onChange={setAddress} />
            </details>
          </>
        )}
      </div>
    </Modal>
  );
}
