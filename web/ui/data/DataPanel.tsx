import { EditorState } from '@codemirror/state';
import { EditorView } from '@codemirror/view';
import { useDeferredValue, useEffect, useMemo } from 'react';
import { scanLine } from '../../engine/features/syntax';
import { t } from '../../engine/language';
import type { Mark } from '../editor/marks';
import { TextPanel } from '../editor/TextPanel';
import { revealLine } from '../editor/views';
import { showLine } from '../lattice/follow';
import { useLattice } from '../lattice/store';
import { positionOf } from '../lattice/target';
import { useChecks } from '../project/checks';
import { useProblem } from '../project/problems';
import { useProject } from '../project/store';
import { useActiveLine } from '../template/active-line';
import { useRun } from '../training/store';
import { cellRanges } from './cell-ranges';
import { DataSummary } from './DataSummary';
import { FormatButton } from './FormatButton';

type DataName = 'data' | 'test';

function followCursor(name: DataName) {
  return EditorView.updateListener.of(({ transactions, state }) => {
    if (!transactions.some((change) => change.isUserEvent('select'))) return;
    const { head } = state.selection.main;
    const line = state.doc.lineAt(head);
    const before = line.text.slice(0, head - line.from);
    // Where a line holds a whole sentence, which of its tokens the cursor is in.
    const format = useChecks.getState().data?.format;
    const offset =
      format === 'slashed'
        ? (before.match(/\S\s/g)?.length ?? 0)
        : format === 'segmented'
          ? (before.match(/\S/gu)?.length ?? 0)
          : 0;
    void showLine(name, line.number, offset);
  });
}

// Wide enough that most rows line up.
const TABS = EditorState.tabSize.of(8);

const EXTENSIONS = { data: [TABS, followCursor('data')], test: [TABS, followCursor('test')] };

const wordsOf = (name: DataName) =>
  name === 'data'
    ? {
        label: t`Training data`,
        hint: t`A token a line, its label last, and a blank line between sentences. CoNLL-U, CSV, word/TAG text and words parted by spaces work too. Type, paste or drop a file.`,
      }
    : { label: t`Test data`, hint: t`Optional: more labelled sentences, to measure accuracy on.` };

/** The selected token's line, and the cells that the active template line reads for it. */
function useMarks(name: DataName): Mark[] {
  const text = useProject((project) => project[name]);
  const modelId = useRun(({ sources, model }) => (sources?.[name] === text ? model?.id : undefined));
  // After the lattice is drawn: marking an editor lays the page out again.
  const sentence = useDeferredValue(
    useLattice((state) => (state.sentence?.source?.text === name ? state.sentence : undefined)),
  );
  const position = useLattice(({ selected }) => (sentence ? positionOf(selected, sentence.rows.length) : 0));
  const format = useChecks(({ data }) => data?.format);
  const rule = useActiveLine().text;
  const lines = sentence?.modelId === modelId ? sentence?.source?.lines : undefined;
  useEffect(() => void (lines && revealLine(name, lines[position])), [name, lines?.[position]]); // oxlint-disable-line react/exhaustive-deps -- only a new line scrolls

  return useMemo(() => {
    if (!sentence || !lines) return [];
    const read = scanLine(rule).macros.flatMap(({ row, column }) => {
      const line = lines[position + row];
      const cells = line ? cellRanges(sentence, text, line, format) : [];
      return cells
        .filter((cell) => cell.position === position + row && cell.column === column)
        .map((cell) => ({ ...cell, line, className: 'mark-read' }));
    });
    return [{ line: lines[position], className: 'mark-token' }, ...read];
  }, [sentence, lines, position, rule, text, format]);
}

function DataEditor({ name }: { name: DataName }) {
  return (
    <TextPanel
      name={name}
      {...wordsOf(name)}
      extensions={EXTENSIONS[name]}
      marks={useMarks(name)}
      problem={useProblem(name)}
      tools={name === 'data' && <FormatButton />}
    >
      <DataSummary name={name} />
    </TextPanel>
  );
}

export function DataPanel() {
  return (
    <>
      <DataEditor name="data" />
      <DataEditor name="test" />
    </>
  );
}
