import { Alert } from '@mantine/core';
import { DataPanel } from '../data/DataPanel';
import { Guard } from '../common/Guard';
import { LatticePanel } from '../lattice/LatticePanel';
import { TemplatePanel } from '../template/TemplatePanel';
import { RunPanel } from '../training/RunPanel';
import { Header } from './Header';
import { notify, useApp } from './store';

export function App() {
  const { fatal, notice, expanded } = useApp();
  if (fatal)
    return (
      <Alert color="red" title="CRF Workbench cannot start" m="xl">
        {fatal}
      </Alert>
    );
  return (
    <div className="app" data-expanded={expanded}>
      <Header />
      {notice && (
        <Alert
          className="notice"
          color="red"
          withCloseButton
          closeButtonLabel="Dismiss"
          onClose={() => notify()}
        >
          {notice}
        </Alert>
      )}
      <main className="columns">
        <div className="inputs">
          <DataPanel />
          <TemplatePanel />
        </div>
        <div className="results">
          <RunPanel />
          <Guard>
            <LatticePanel />
          </Guard>
        </div>
      </main>
    </div>
  );
}
