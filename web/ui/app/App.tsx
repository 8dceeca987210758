import { Alert, MantineProvider } from '@mantine/core';
import { useMemo } from 'react';
import { t } from '../../engine/language';
import { useLanguage } from '../language/store';
import { useCurrent } from '../project/current';
import { useApp } from './store';
import { makeTheme } from './theme';
import { Workbench } from './Workbench';

function Page() {
  const fatal = useApp((app) => app.fatal);
  const hasProject = useCurrent((current) => current.opened > 0);
  if (fatal)
    return (
      <Alert color="red" title={t`CRF Workbench cannot start`} m="xl">
        {fatal}
      </Alert>
    );
  return hasProject && <Workbench />;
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
