import { VisuallyHidden } from '@mantine/core';
import { type ComponentType, lazy, Suspense } from 'react';
import { t } from '../../engine/language';
import { Guard } from '../common/Guard';
import { LatticePanel } from '../lattice/LatticePanel';
import { useCurrent } from '../project/current';
import { PANEL_NAMES, type PanelName, useApp } from './store';

const PANELS: Record<PanelName, { title(): string; Panel: ComponentType }> = {
  Lattice: { title: () => t`Lattice`, Panel: LatticePanel },
  Evaluate: { title: () => t`Evaluate`, Panel: lazy(() => import('../evaluate/EvaluatePanel')) },
  Weights: { title: () => t`Weights`, Panel: lazy(() => import('../weights/WeightsPanel')) },
  Runs: { title: () => t`Runs`, Panel: lazy(() => import('../runs/RunsPanel')) },
  Experiments: { title: () => t`Experiments`, Panel: lazy(() => import('../experiments/ExperimentsPanel')) },
  Compare: { title: () => t`Compare`, Panel: lazy(() => import('../compare/ComparePanel')) },
  Tag: { title: () => t`Tag`, Panel: lazy(() => import('../tag/TagPanel')) },
  Exercises: { title: () => t`Exercises`, Panel: lazy(() => import('../exercises/ExercisesPanel')) },
};

export const titleOf = (panel: PanelName): string => PANELS[panel].title();

export function PanelTabs() {
  const panel = useApp((app) => app.panel);
  return (
    <nav className="panel-tabs" aria-label={t`Panels`}>
      {PANEL_NAMES.map((name) => (
        <button key={name} aria-current={name === panel} onClick={() => useApp.setState({ panel: name })}>
          {titleOf(name)}
        </button>
      ))}
    </nav>
  );
}

export function LowerPanel() {
  const name = useApp((app) => app.panel);
  const opened = useCurrent((current) => current.opened);
  const { Panel } = PANELS[name];
  return (
    <Guard key={`${name} ${opened}`}>
      <VisuallyHidden component="h2">{titleOf(name)}</VisuallyHidden>
      <Suspense fallback={<div className="panel spacer" />}>
        <Panel />
      </Suspense>
    </Guard>
  );
}
