import { EditorView } from '@codemirror/view';
import { useEffect, useMemo } from 'react';
import { TextPanel } from '../editor/TextPanel';
import { revealLine } from '../editor/views';
import { showLine } from '../lattice/follow';
import { useLattice } from '../lattice/store';
import { positionOf } from '../lattice/target';
import { useProject } from '../project/store';
import { useRun } from '../training/store';

type DataName = 'data' | 'test';

function followCursor(name: DataName) {
  return EditorView.updateListener.of(({ transactions, state }) => {
    if (transactions.some((change) => change.isUserEvent('select')))
      void showLine(name, state.doc.lineAt(state.selection.main.head).number);
  });
}

const EDITORS = {
  data: {
    label: 'Training data',
    extensions: followCursor('data'),
    hint: 'A token a line, its label last; a blank line between sentences. Type, paste or drop a file.',
  },
  test: {
    label: 'Test data',
    extensions: followCursor('test'),
    hint: 'Optional: more labelled sentences, to measure accuracy on.',
  },
};

function DataEditor({ name }: { name: DataName }) {
  const text = useProject((project) => project[name]);
  const isCurrent = useRun(({ texts }) => texts?.[name] === text);
  const problem = useRun((run) =>
    run.problem?.source === name
      ? run.problem
      : name === 'test' && isCurrent
        ? run.model?.testProblem
        : undefined,
  );
  const line = useLattice(({ sentence, selected }) =>
    isCurrent && sentence?.source?.text === name
      ? sentence.source.lines[positionOf(selected, sentence.rows.length)]
      : undefined,
  );
  const marks = useMemo(() => (line ? [{ line, className: 'mark-token' }] : []), [line]);
  useEffect(() => void (line && revealLine(name, line)), [name, line]);
  return <TextPanel name={name} {...EDITORS[name]} marks={marks} problem={problem} />;
}

export function DataPanel() {
  return (
    <>
      <DataEditor name="data" />
      <DataEditor name="test" />
    </>
  );
}
