import { Alert } from '@mantine/core';
import { t, tx } from '../../engine/language';
import { saveAll } from '../project/autosave';
import { useOffline } from './store';

// If saving fails, the browser asks before it leaves the page.
const update = () => void saveAll().then(() => location.reload());

export function UpdateNotice() {
  const hasUpdate = useOffline((offline) => offline.hasUpdate);
  if (!hasUpdate) return null;
  return (
    <Alert
      className="notice"
      withCloseButton
      closeButtonLabel={t`Update later`}
      onClose={() => useOffline.setState({ hasUpdate: false })}
    >
      {tx`A new version is ready. Updating reloads the page: your projects are kept, but not the model. ${(
        <button key="update" className="link" onClick={update}>
          {t`Update now`}
        </button>
      )}`}
    </Alert>
  );
}
