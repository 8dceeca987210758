// Shows a template's report in its editor: each line's size in a gutter, and its faults where they are.
import { setDiagnostics } from '@codemirror/lint';
import { RangeSet, StateEffect, StateField } from '@codemirror/state';
import { type EditorView, gutter, GutterMarker } from '@codemirror/view';
import { t } from '../../engine/language';
import { counted } from '../../engine/wording';
import type { TemplateReport } from '../../worker/protocol';
import { asSentence, compact } from '../common/numbers';

class SizeMarker extends GutterMarker {
  constructor(
    private readonly strings: number,
    private readonly weights: number,
  ) {
    super();
  }

  override toDOM(): Node {
    const { strings, weights } = this;
    const title = `${counted(strings, 'string')} → ${counted(weights, 'weight')}`;
    return Object.assign(document.createElement('span'), {
      textContent: `${compact(strings)} → ${compact(weights)}`,
      title,
    });
  }
}

const setSizes = StateEffect.define<RangeSet<GutterMarker>>();
const sizes = StateField.define<RangeSet<GutterMarker>>({
  create: () => RangeSet.empty,
  update: (markers, { effects, changes }) =>
    effects.find((effect) => effect.is(setSizes))?.value ?? markers.map(changes),
});

export const sizeGutter = [
  sizes,
  gutter({ side: 'after', class: 'size-gutter', markers: (view) => view.state.field(sizes) }),
];

export function applyFix(view: EditorView, from: number, to: number, insert: string): void {
  view.dispatch({
    changes: { from, to, insert },
    selection: { anchor: from + insert.length },
    userEvent: 'input',
  });
  view.focus();
}

/** The report must be about the text that is in the editor. */
export function showReport(view: EditorView, { faults, size }: TemplateReport): void {
  const { doc } = view.state;
  // A * line is two templates.
  const totals = new Map<number, [number, number]>();
  for (const { line, strings, weights } of size?.lines ?? []) {
    const [moreStrings, moreWeights] = totals.get(line) ?? [0, 0];
    totals.set(line, [strings + moreStrings, weights + moreWeights]);
  }
  const markers = [...totals].map(([line, counts]) => new SizeMarker(...counts).range(doc.line(line).from));
  const diagnostics = faults.map(({ line, from, to, cause, fix }) => ({
    from: doc.line(line).from + from,
    to: doc.line(line).from + to,
    severity: 'error' as const,
    message: asSentence(cause),
    actions:
      fix === undefined
        ? []
        : [
            {
              name: t`Change to ${fix}`,
              apply: (editor: EditorView, start: number, end: number) => applyFix(editor, start, end, fix),
            },
          ],
  }));
  view.dispatch(setDiagnostics(view.state, diagnostics), {
    effects: setSizes.of(RangeSet.of(markers, true)),
  });
}
