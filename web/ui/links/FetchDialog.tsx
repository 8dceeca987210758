import { Button, Modal } from '@mantine/core';
import { t, tx } from '../../engine/language';
import './links.css';
import type { WantedFile } from './store';

export default function FetchDialog({ url, agree, decline }: WantedFile) {
  return (
    <Modal opened onClose={decline} title={t`This link points to a project file`} closeOnClickOutside={false}>
      <div className="stack">
        <p className="file-address">
          <code>{url.href}</code>
        </p>
        {agree ? (
          <p>
            {tx`Fetch it from ${(<b key="host">{url.host}</b>)}? That site will see your network address. No cookies and none of your work are sent.`}
          </p>
        ) : (
          <progress aria-label={t`Loading`} />
        )}
        <div className="toolbar">
          <span className="spacer" />
          <Button onClick={decline}>{t`Cancel`}</Button>
          <Button variant="filled" disabled={!agree} onClick={() => agree?.()}>
            {t`Fetch the file`}
          </Button>
        </div>
      </div>
    </Modal>
  );
}
