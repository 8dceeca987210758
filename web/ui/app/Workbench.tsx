import { useMediaQuery } from '@mantine/hooks';
import { lazy, Suspense, useRef } from 'react';
import { t } from '../../engine/language';
import { Guard } from '../common/Guard';
import { useLessons } from '../lessons/store';
import { UpdateNotice } from '../offline/UpdateNotice';
import { RunPanel } from '../training/RunPanel';
import { Editors } from './Editors';
import { Header } from './Header';
import { Notices } from './Notices';
import { LowerPanel, PanelTabs } from './panels';
import { useApp } from './store';

const LessonPanel = lazy(() => import('../lessons/LessonPanel'));

export function Workbench() {
  const expanded = useApp((app) => app.expanded);
  const hasLessons = useLessons((lessons) => lessons.open);
  const layout = useLessons((lessons) => (lessons.open ? lessons.layout : undefined));
  // In one column the panel comes first and the editors last, for the keyboard as for the eye.
  const isStacked = useMediaQuery('(max-width: 860px)', false, { getInitialValueInEffect: false });
  const lower = useRef<HTMLDivElement>(null);
  const editors = !hasLessons && <Editors key="editors" shown={['data', 'template']} />;
  const run = layout?.run !== false && (
    <Guard key="run">
      <RunPanel />
    </Guard>
  );
  const panels = (
    <div className="lower" key="panels" ref={lower}>
      <PanelTabs />
      <LowerPanel />
    </div>
  );
  const results = (
    <div className="results" key="results">
      {layout && layout.editors.length > 0 && <Editors shown={layout.editors} />}
      {isStacked && !layout ? [panels, run] : [run, panels]}
    </div>
  );
  return (
    <div className="app" data-expanded={expanded} data-lessons={hasLessons} data-side={layout?.side}>
      {/* A button, since a link to an anchor would replace a shared link's fragment. */}
      <button
        className="skip"
        onClick={() => lower.current!.querySelector<HTMLElement>('[aria-current="true"]')!.focus()}
      >
        {t`Skip to the panels`}
      </button>
      <Header />
      <Notices />
      <UpdateNotice />
      <main className="columns">
        {hasLessons && (
          <Guard>
            <Suspense fallback={<div className="panel" />}>
              <LessonPanel />
            </Suspense>
          </Guard>
        )}
        {isStacked ? [results, editors] : [editors, results]}
      </main>
    </div>
  );
}
