import { t } from '../../engine/language';
import { useLinks } from '../links/store';
import { useCurrent } from '../project/current';
import { Notices } from './Notices';
import { LowerPanel, titleOf } from './panels';
import { useApp } from './store';

/** One panel, for an iframe. */
export function Embed() {
  const name = useCurrent((current) => current.name);
  const panel = useApp((app) => app.panel);
  const linked = useLinks((links) => links.panel);
  return (
    <div className="app embed">
      <Notices />
      <main className="lower">
        <LowerPanel />
      </main>
      <footer className="toolbar">
        <h1 className="project-name">{linked && linked !== 'Exercises' ? name : 'CRF Workbench'}</h1>
        {linked && linked !== panel && (
          <button className="link" onClick={() => useApp.setState({ panel: linked })}>
            {t`Back to ${titleOf(linked)}`}
          </button>
        )}
        <a href={location.href.replace(/#embed&?/, '#')} target="_blank" rel="noreferrer">
          {t`Open in CRF Workbench`}
        </a>
      </footer>
    </div>
  );
}
