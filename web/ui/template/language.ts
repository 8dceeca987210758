// The template editor's colours and completions.
import {
  autocompletion,
  type CompletionContext,
  type CompletionResult,
  snippetCompletion,
} from '@codemirror/autocomplete';
import { Decoration, EditorView } from '@codemirror/view';
import { candidatesFor } from '../../engine/experiments/suggest';
import { missingFrom, withRecipes } from '../../engine/features/recipes';
import { scanLine } from '../../engine/features/syntax';
import { t } from '../../engine/language';
import { useChecks } from '../project/checks';
import { useTemplateFocus } from './active-line';

const MOST_COLOURED_LINES = 5000;

const colours = EditorView.decorations.compute(['doc'], ({ doc }) => {
  const ranges = [];
  for (let number = 1; number <= Math.min(doc.lines, MOST_COLOURED_LINES); number++) {
    const line = doc.line(number);
    const { kind, body, macros } = scanLine(line.text);
    const mark = (name: string, from: number, to: number) =>
      Decoration.mark({ class: `syntax-${name}` }).range(line.from + from, line.from + to);
    if (kind === 'comment') ranges.push(mark('comment', body.from, body.to));
    else if (kind !== 'blank') {
      const idEnd = macros[0]?.from ?? body.to;
      if (idEnd > body.from) ranges.push(mark('id', body.from, idEnd));
      ranges.push(...macros.map(({ from, to }) => mark('macro', from, to)));
    }
  }
  return Decoration.set(ranges, true);
});

const macroChoices = () => [
  snippetCompletion('%x[${1:0},${2:0}]', { label: t`%x[row,column]`, detail: t`the cell`, boost: 3 }),
  snippetCompletion('%X[${1:0},${2:0}]', { label: t`%X[row,column]`, detail: t`in lower case` }),
  snippetCompletion('%m[${1:0},${2:0},"${3:.?.?.?$}"]', {
    label: t`%m[row,column,"regex"]`,
    detail: t`the text matched`,
    boost: 2,
  }),
  snippetCompletion('%t[${1:0},${2:0},"${3:^\\u}"]', {
    label: t`%t[row,column,"regex"]`,
    detail: t`true or false`,
    boost: 1,
  }),
];

function complete(context: CompletionContext): CompletionResult | null {
  const macro = context.matchBefore(/%[xtmXTM]?/);
  if (macro) return { from: macro.from, options: macroChoices() };

  // Whole lines, for an empty line or one that has only its first letter.
  const line = context.state.doc.lineAt(context.pos);
  if (!(context.explicit ? /^[uU]?$/ : /^[uU]$/).test(line.text)) return null;
  const template = context.state.doc.toString();
  const recipes = missingFrom(
    template,
    candidatesFor(useChecks.getState().data?.shape ?? { columns: 1, byCharacter: false }),
  );
  const options = recipes.map((recipe) => ({
    label: withRecipes(template, [recipe]).trimEnd().split('\n').at(-1)!,
    detail: recipe.meaning,
  }));
  return { from: line.from, options, filter: false };
}

const focus = [
  EditorView.updateListener.of(({ selectionSet, state, transactions }) => {
    if (transactions.some((change) => change.isUserEvent('input.type') || change.isUserEvent('delete')))
      useTemplateFocus.setState({ typedAt: Date.now() });
    if (selectionSet)
      useTemplateFocus.setState({
        cursor: state.doc.lineAt(state.selection.main.head).number,
        pointed: undefined,
      });
  }),
  EditorView.domEventObservers({
    mousemove: (event, view) =>
      useTemplateFocus.setState({ pointed: view.state.doc.lineAt(view.posAtCoords(event, false)).number }),
    mouseleave: () => useTemplateFocus.setState({ pointed: undefined }),
  }),
];

export const templateLanguage = [colours, focus, autocompletion({ override: [complete], icons: false })];
