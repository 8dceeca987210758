import { Alert, MantineProvider } from '@mantine/core';
import { lazy, Suspense, useMemo } from 'react';
import { t } from '../../engine/language';
import { useLanguage } from '../language/store';
import { useLinks } from '../links/store';
import { useCurrent } from '../project/current';
import { Embed } from './Embed';
import { IS_EMBEDDED } from './embedding';
import { useApp } from './store';
import { makeTheme } from './theme';
import { Workbench } from './Workbench';

const FetchDialog = lazy(() => import('../links/FetchDialog'));

function Page() {
  const fatal = useApp((app) => app.fatal);
  const hasProject = useCurrent((current) => current.opened > 0);
  const wanted = useLinks((links) => links.wanted);
  if (fatal)
    return (
      <Alert color="red" title={t`CRF Workbench cannot start`} m="xl">
        {fatal}
      </Alert>
    );
  if (!hasProject) return null;
  return (
    <>
      {IS_EMBEDDED ? <Embed /> : <Workbench />}
      <Suspense>{wanted && <FetchDialog {...wanted} />}</Suspense>
    </>
  );
}

function ThemedPage() {
  return (
    <MantineProvider theme={useMemo(() => makeTheme(), [])} defaultColorScheme="auto">
      <Page />
    </MantineProvider>
  );
}

export function App() {
  return <ThemedPage key={useLanguage(({ language }) => language)} />;
}
