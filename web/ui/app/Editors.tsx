import { Suspense } from 'react';
import { t } from '../../engine/language';
import { Guard } from '../common/Guard';
import '../editor/editor.css';
import { useCurrent } from '../project/current';
import { type TextName, useProject } from '../project/store';
import { lazyAfterFirstScreen } from './first-screen';

const DataPanel = lazyAfterFirstScreen(async () => ({
  default: (await import('../data/DataPanel')).DataPanel,
}));
const TemplatePanel = lazyAfterFirstScreen(async () => ({
  default: (await import('../template/TemplatePanel')).TemplatePanel,
}));

const PREVIEW_CHARACTERS = 2000;

/** A text as its editor will show it, until the editor's code arrives. */
function Preview({ name, title }: { name: TextName; title: string }) {
  const start = useProject((sources) => sources[name].sliceString(0, PREVIEW_CHARACTERS));
  return (
    <section className="panel text-panel text-preview" data-name={name} aria-busy>
      <div className="toolbar">
        <h2>{title}</h2>
      </div>
      <div className="editor">
        <pre>{start}</pre>
      </div>
    </section>
  );
}

export function Editors({ shown }: { shown: ('data' | 'template')[] }) {
  // A new project gets new editors, so that undo never reaches back into another's text.
  const opened = useCurrent((current) => current.opened);
  const dataPreviews = (
    <>
      <Preview name="data" title={t`Training data`} />
      <Preview name="test" title={t`Test data`} />
    </>
  );
  return (
    <div className="inputs" key={opened}>
      {shown.includes('data') && (
        <Guard>
          <Suspense fallback={dataPreviews}>
            <DataPanel />
          </Suspense>
        </Guard>
      )}
      {shown.includes('template') && (
        <Guard>
          <Suspense fallback={<Preview name="template" title={t`Template`} />}>
            <TemplatePanel />
          </Suspense>
        </Guard>
      )}
    </div>
  );
}
