import { EditorView } from '@codemirror/view';
import type { TextName } from '../project/store';

export const editorViews = new Map<TextName, EditorView>();

/** Scrolls a line into view, and with `focus` also puts the cursor on it. */
export function revealLine(name: TextName, number: number, focus = false): void {
  const view = editorViews.get(name);
  if (!view || number > view.state.doc.lines) return;
  const line = view.state.doc.line(number);
  if (focus) {
    view.dispatch({
      selection: { anchor: line.from },
      effects: EditorView.scrollIntoView(line.from, { y: 'center' }),
    });
    view.focus();
    return;
  }
  // By hand, because scrollIntoView would move the page as well as the editor.
  const { top, bottom } = view.lineBlockAt(line.from);
  const { scrollTop, clientHeight } = view.scrollDOM;
  if (top < scrollTop || bottom > scrollTop + clientHeight) view.scrollDOM.scrollTop = top - clientHeight / 3;
}
