import { useEffect, useMemo } from 'react';
import { t, tx } from '../../engine/language';
import { MODEL_NAMES, usesTemplates } from '../../engine/training/settings';
import { counted, inBytes } from '../../engine/wording';
import { TextPanel } from '../editor/TextPanel';
import { editorViews } from '../editor/views';
import { useChecks } from '../project/checks';
import { useProblem } from '../project/problems';
import { useProject } from '../project/store';
import { useActiveLine } from './active-line';
import { InsertMenu } from './InsertMenu';
import { templateLanguage } from './language';
import { LineNote } from './LineNote';
import { applyFix, showReport, sizeGutter } from './reports';
import './template.css';

const EXTENSIONS = [templateLanguage, sizeGutter];

export function TemplatePanel() {
  const template = useProject((project) => project.template);
  const latest = useChecks((checks) => checks.template);
  const report = useChecks(({ sources }) => sources?.template === template) ? latest : undefined;
  const problem = useProblem('template');
  const model = useProject(({ options }) => options.model);
  const active = useActiveLine();
  const marks = useMemo(
    () => (active.number > 0 ? [{ line: active.number, className: 'mark-rule' }] : []),
    [active.number],
  );
  useEffect(() => {
    const view = editorViews.get('template')!;
    // While an input method is composing, the editor is ahead of the text that was checked.
    if (report && view.state.doc.eq(template)) showReport(view, report);
  }, [report, template]);

  const fault = report?.faults[0];
  function fix(): void {
    const { from } = template.line(fault!.line);
    applyFix(editorViews.get('template')!, from + fault!.from, from + fault!.to, fault!.fix!);
  }
  return (
    <TextPanel
      name="template"
      label={t`Template`}
      hint={t`U00:%x[0,0] reads this token; B adds label transitions.`}
      marks={marks}
      extensions={EXTENSIONS}
      problem={problem}
      tools={<InsertMenu />}
    >
      {fault?.fix !== undefined && (
        <p className="problem">
          <button className="link" onClick={fix}>
            {tx`Change to ${(<code key="fix">{fault.fix}</code>)}`}
          </button>
        </p>
      )}
      {!usesTemplates(model) && (
        <div className="summary">{t`The ${MODEL_NAMES[model]} does not use a template.`}</div>
      )}
      {latest?.size && !problem && (
        <div className="summary">
          <LineNote {...active} />
          {t`${counted(latest.size.weights, 'weight')}; training needs ${inBytes(latest.size.bytes)}`}
        </div>
      )}
    </TextPanel>
  );
}
