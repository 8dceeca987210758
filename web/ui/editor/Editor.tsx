import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import { EditorState, type Extension } from '@codemirror/state';
import {
  EditorView,
  highlightSpecialChars,
  keymap,
  lineNumbers,
  placeholder,
  tooltips,
} from '@codemirror/view';
import { useEffect, useRef } from 'react';
import { t } from '../../engine/language';
import { type TextName, useProject } from '../project/store';
import './editor.css';
import { type Mark, marksField, setMarks } from './marks';
import { editorViews } from './views';

export interface EditorProps {
  name: TextName;
  label: string;
  hint: string;
  marks: Mark[];
  /** Must be the same from one render to the next. */
  extensions: Extension;
}

const handlers = EditorView.domEventHandlers({
  // The panel around the editor takes dropped files, and replaces the whole text.
  drop: (event) => Boolean(event.dataTransfer?.files.length),
  // Many lines given at once, as dictation and automation do, would otherwise each become an element.
  beforeinput(event, view) {
    if (event.inputType !== 'insertText' || !event.data?.includes('\n')) return false;
    // The editor's own selection can lag behind the browser's.
    const range = getSelection()!.getRangeAt(0);
    const from = view.posAtDOM(range.startContainer, range.startOffset);
    const to = view.posAtDOM(range.endContainer, range.endOffset);
    const insert = view.state.toText(event.data);
    view.dispatch({
      changes: { from, to, insert },
      selection: { anchor: from + insert.length },
      userEvent: 'input.paste',
    });
    return true;
  },
});

/** One of the project's texts. A replacement from outside is one more step in its undo history. */
export function Editor({ name, label, hint, marks, extensions }: EditorProps) {
  const parent = useRef<HTMLDivElement>(null);

  useEffect(() => {
    let known = useProject.getState()[name];
    const view = new EditorView({
      parent: parent.current!,
      doc: known,
      extensions: [
        extensions,
        handlers,
        EditorState.phrases.of({
          Completions: t`Completions`,
          'Control character': t`Control character`,
          'Selection deleted': t`Selection deleted`,
        }),
        lineNumbers(),
        history(),
        tooltips({ parent: document.body }),
        highlightSpecialChars(),
        placeholder(hint),
        marksField,
        keymap.of([...defaultKeymap.filter(({ key }) => key !== 'Mod-Enter'), ...historyKeymap]),
        EditorView.contentAttributes.of({ 'aria-label': label, tabindex: '0' }),
        EditorView.updateListener.of(({ transactions, state }) => {
          const isTyped = transactions.some((change) => change.docChanged && !change.isUserEvent('replace'));
          if (isTyped) useProject.setState({ [name]: (known = state.doc) });
        }),
      ],
    });
    editorViews.set(name, view);
    const unsubscribe = useProject.subscribe(({ [name]: text }) => {
      if (text === known) return;
      known = text;
      view.dispatch({
        changes: { from: 0, to: view.state.doc.length, insert: text },
        selection: { anchor: 0 },
        userEvent: 'replace',
      });
      view.scrollDOM.scrollTop = 0;
    });
    return () => {
      unsubscribe();
      view.destroy();
    };
  }, [name, label, hint, extensions]);

  useEffect(() => editorViews.get(name)?.dispatch({ effects: setMarks.of(marks) }), [name, marks]);

  return <div ref={parent} className="editor" />;
}
