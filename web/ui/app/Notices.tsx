import { Alert } from '@mantine/core';
import { t } from '../../engine/language';
import { useCurrent } from '../project/current';
import { notify, useApp } from './store';

export function Notices() {
  const notice = useApp((app) => app.notice);
  const saveFault = useCurrent((current) => current.saveFault);
  return (
    <>
      {saveFault && (
        <Alert className="notice" color="red">
          {t`Your work is not being saved: ${saveFault}. To keep it, export it under Projects and examples.`}
        </Alert>
      )}
      {notice && (
        <Alert
          className="notice"
          color="yellow"
          withCloseButton
          closeButtonLabel={t`Dismiss`}
          onClose={() => notify()}
        >
          {notice}
        </Alert>
      )}
    </>
  );
}
