import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import { EditorState, type Extension, StateEffect } from '@codemirror/state';
import {
  EditorView,
  highlightSpecialChars,
  keymap,
  lineNumbers,
  placeholder,
  tooltips,
  ViewPlugin,
} from '@codemirror/view';
import { useEffect, useLayoutEffect, useRef } from 'react';
import { t } from '../../engine/language';
import { useCurrent } from '../project/current';
import { type TextName, useProject } from '../project/store';
import { bindTo } from './binding';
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

/** A problem's note takes its room from the editor, and would cover the very line that is being typed. */
const cursorKeeper = ViewPlugin.define((view) => {
  let height = 0;
  const observer = new ResizeObserver(() => {
    const { top, height: now } = view.scrollDOM.getBoundingClientRect();
    const { head } = view.state.selection.main;
    const cursor = now < height && view.hasFocus ? view.coordsAtPos(head) : null;
    if (cursor && cursor.bottom > top + now && cursor.top < top + height)
      view.dispatch({ effects: EditorView.scrollIntoView(head) });
    height = now;
  });
  observer.observe(view.dom);
  return { destroy: () => observer.disconnect() };
});

interface Place {
  opened: number;
  state: EditorState;
  scroll: StateEffect<unknown>;
}

// An editor is built again when the language or the layout changes, and keeps its cursor and its undo history.
const places = new Map<TextName, Place>();

function createView(name: TextName, parent: HTMLElement, extensions: Extension): EditorView {
  const doc = useProject.getState()[name];
  const place = places.get(name);
  places.delete(name);
  if (place?.opened !== useCurrent.getState().opened || !place.state.doc.eq(doc))
    return new EditorView({ parent, doc, extensions });
  const { state } = place.state.update({ effects: StateEffect.reconfigure.of(extensions) });
  return new EditorView({ parent, state, scrollTo: place.scroll });
}

/** One of the project's texts. */
export function Editor({ name, label, hint, marks, extensions }: EditorProps) {
  const parent = useRef<HTMLDivElement>(null);

  // A layout effect, so that it is cleaned up while the editor still has its scroll position.
  useLayoutEffect(() => {
    const { opened } = useCurrent.getState();
    const view = createView(name, parent.current!, [
      extensions,
      bindTo(name),
      handlers,
      cursorKeeper,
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
    ]);
    editorViews.set(name, view);
    return () => {
      places.set(name, { opened, state: view.state, scroll: view.scrollSnapshot() });
      view.destroy();
    };
  }, [name, label, hint, extensions]);

  useEffect(() => editorViews.get(name)?.dispatch({ effects: setMarks.of(marks) }), [name, marks]);

  return <div ref={parent} className="editor" />;
}
