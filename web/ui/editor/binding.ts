// Keeps an editor and the project's text the same.
import { isolateHistory } from '@codemirror/commands';
import type { Extension, Text } from '@codemirror/state';
import { EditorView, type PluginValue, ViewPlugin, type ViewUpdate } from '@codemirror/view';
import type { Reading } from '../../engine/data/formats/format';
import { type Sources, type TextName, useProject } from '../project/store';
import { readingChange, readingHistory, restoredReading } from './reading-history';

// Not every way of ending a composition fires an event in the page.
const COMPOSITION_POLL_MS = 100;

class Binding implements PluginValue {
  private known: Text;
  private waiting?: ReturnType<typeof setTimeout>;
  private readonly unsubscribe = useProject.subscribe((now, before) => this.follow(now, before));

  constructor(
    private readonly view: EditorView,
    private readonly name: TextName,
  ) {
    this.known = useProject.getState()[name];
  }

  /** A replacement from outside is one more step in the undo history. */
  private follow({ [this.name]: text, reading }: Sources, before: Sources): void {
    if (text === this.known) return;
    this.known = text;
    this.view.dispatch({
      changes: { from: 0, to: this.view.state.doc.length, insert: text },
      selection: { anchor: 0 },
      effects: this.name === 'data' ? readingChange.of({ from: before.reading, to: reading }) : [],
      annotations: isolateHistory.of('full'),
      userEvent: 'replace',
    });
    this.view.scrollDOM.scrollTop = 0;
  }

  publish({ transactions }: ViewUpdate): void {
    if (transactions.some((change) => change.docChanged && !change.isUserEvent('replace')))
      this.storeWhenComposed(restoredReading(transactions));
  }

  /** An input method's half-typed letters are not yet text, to be checked and trained on. */
  private storeWhenComposed(reading?: Reading): void {
    clearTimeout(this.waiting);
    if (this.view.compositionStarted && this.view.hasFocus && !reading)
      this.waiting = setTimeout(() => this.storeWhenComposed(), COMPOSITION_POLL_MS);
    else this.store(reading);
  }

  private store(reading?: Reading): void {
    this.waiting = undefined;
    this.known = this.view.state.doc;
    useProject.setState({ [this.name]: this.known, ...(reading && { reading }) });
  }

  /** Stores at once what a composition has left waiting. */
  flush(): void {
    clearTimeout(this.waiting);
    if (this.waiting !== undefined) this.store();
  }

  destroy(): void {
    clearTimeout(this.waiting);
    this.unsubscribe();
  }
}

export function bindTo(name: TextName): Extension {
  const binding = ViewPlugin.define((view) => new Binding(view, name), {
    eventObservers: {
      blur() {
        this.flush();
      },
    },
  });
  // A listener, because a plugin's own update may not set off other transactions.
  return [
    readingHistory,
    binding,
    EditorView.updateListener.of((update) => update.view.plugin(binding)?.publish(update)),
  ];
}
