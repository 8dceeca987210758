import { Alert } from '@mantine/core';
import { type ComponentType, lazy, Suspense } from 'react';
import { Guard } from '../common/Guard';
import { DataPanel } from '../data/DataPanel';
import { LatticePanel } from '../lattice/LatticePanel';
import { useCurrent } from '../project/current';
import { TemplatePanel } from '../template/TemplatePanel';
import { RunPanel } from '../training/RunPanel';
import { Header } from './Header';
import { notify, type PanelName, useApp } from './store';

const PANELS: Record<PanelName, ComponentType> = {
  Lattice: LatticePanel,
  Evaluate: lazy(() => import('../evaluate/EvaluatePanel')),
  Weights: lazy(() => import('../weights/WeightsPanel')),
  Runs: lazy(() => import('../runs/RunsPanel')),
  Experiments: lazy(() => import('../experiments/ExperimentsPanel')),
  Compare: lazy(() => import('../compare/ComparePanel')),
  Tag: lazy(() => import('../tag/TagPanel')),
};

function Notices() {
  const notice = useApp((app) => app.notice);
  const saveFault = useCurrent((current) => current.saveFault);
  return (
    <>
      {saveFault && (
        <Alert className="notice" color="red">
          Your work is not being saved: {saveFault}. To keep it, export it under Projects and examples.
        </Alert>
      )}
      {notice && (
        <Alert
          className="notice"
          color="yellow"
          withCloseButton
          closeButtonLabel="Dismiss"
          onClose={() => notify()}
        >
          {notice}
        </Alert>
      )}
    </>
  );
}

export function App() {
  const fatal = useApp((app) => app.fatal);
  const expanded = useApp((app) => app.expanded);
  const panel = useApp((app) => app.panel);
  // A new project gets new editors, so that undo never reaches back into another's text.
  const opened = useCurrent((current) => current.opened);
  if (fatal)
    return (
      <Alert color="red" title="CRF Workbench cannot start" m="xl">
        {fatal}
      </Alert>
    );
  if (opened === 0) return null;
  const Panel = PANELS[panel];
  return (
    <div className="app" data-expanded={expanded}>
      <Header />
      <Notices />
      <main className="columns">
        <div className="inputs" key={opened}>
          <Guard>
            <DataPanel />
          </Guard>
          <Guard>
            <TemplatePanel />
          </Guard>
        </div>
        <div className="results">
          <Guard>
            <RunPanel />
          </Guard>
          <Guard key={`${panel} ${opened}`}>
            <Suspense fallback={<div className="panel spacer" />}>
              <Panel />
            </Suspense>
          </Guard>
        </div>
      </main>
    </div>
  );
}
