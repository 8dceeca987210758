import { TextPanel } from '../editor/TextPanel';
import { useRun } from '../training/store';

const NONE: never[] = [];

export function TemplatePanel() {
  const problem = useRun((run) => (run.problem?.source === 'template' ? run.problem : undefined));
  return (
    <TextPanel
      name="template"
      label="Template"
      hint="U00:%x[0,0] reads this token; B adds label transitions."
      marks={NONE}
      extensions={NONE}
      problem={problem}
    />
  );
}
