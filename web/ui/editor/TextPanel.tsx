import { IconFolderOpen } from '@tabler/icons-react';
import { type ReactNode, useMemo, useRef, useState } from 'react';
import { checkTextSize } from '../../engine/data/columns';
import { decodeText } from '../../engine/data/decode';
import { InputError, messageOf, type Problem } from '../../engine/errors';
import { t } from '../../engine/language';
import { notify } from '../app/store';
import EncodingDialog from '../common/EncodingDialog';
import { FileInput } from '../common/FileInput';
import { IconButton } from '../common/IconButton';
import { useCurrent } from '../project/current';
import { BLANK } from '../project/library';
import { readRope, setOptions, useProject } from '../project/store';
import { Editor, type EditorProps } from './Editor';
import { ProblemNote } from './ProblemNote';

interface Props extends EditorProps {
  problem?: Problem;
  tools?: ReactNode;
  children?: ReactNode;
}

/** An editor that also takes a chosen or dropped file, with what is wrong in its text below it. */
export function TextPanel({ name, label, hint, marks, extensions, problem, tools, children }: Props) {
  const chooser = useRef<HTMLInputElement>(null);
  const [undecoded, setUndecoded] = useState<File>();
  const [isDropTarget, setDropTarget] = useState(false);
  const allMarks = useMemo(
    () => [
      ...marks,
      ...[problem, ...(problem?.others ?? [])].flatMap((row) =>
        row?.line ? [{ line: row.line, className: 'mark-problem' }] : [],
      ),
    ],
    [marks, problem],
  );

  async function load(file: File, encoding: string): Promise<boolean> {
    try {
      checkTextSize(file.size, name);
      const text = await readRope(decodeText(new Uint8Array(await file.arrayBuffer()), encoding, name));
      // Choices made for the last file would misread this one.
      useProject.setState({ [name]: text, ...(name === 'data' && { reading: {} }) });
      if (name === 'test' && useProject.getState().options.split > 0) setOptions({ split: 0 });
      if (name === 'data' && useCurrent.getState().name === BLANK.name)
        useCurrent.setState({ name: file.name });
    } catch (error) {
      if (error instanceof InputError && error.problem.needsEncoding) return false;
      notify(t`“${file.name}” was not opened: ${messageOf(error)}.`);
    }
    return true;
  }
  const [openLabel, fileLabel] = {
    data: [t`Open a data file`, t`data file`],
    test: [t`Open a test file`, t`test file`],
    template: [t`Open a template file`, t`template file`],
  }[name];
  const open = async (file: File) => (await load(file, 'utf-8')) || setUndecoded(file);

  return (
    <section
      className="panel text-panel"
      data-name={name}
      data-control={name}
      data-drop={isDropTarget}
      onDragOver={(event) => {
        if (!event.dataTransfer.types.includes('Files')) return;
        event.preventDefault();
        setDropTarget(true);
      }}
      onDragLeave={() => setDropTarget(false)}
      onDrop={(event) => {
        setDropTarget(false);
        if (event.dataTransfer.files.length === 0) return;
        event.preventDefault();
        void open(event.dataTransfer.files[0]);
      }}
    >
      <div className="toolbar">
        <h2>{label}</h2>
        <span className="spacer" />
        {tools}
        <IconButton label={openLabel} icon={IconFolderOpen} onClick={() => chooser.current?.click()} />
        <FileInput ref={chooser} label={fileLabel} onFile={open} />
      </div>
      <Editor name={name} label={label} hint={hint} marks={allMarks} extensions={extensions} />
      {problem && <ProblemNote name={name} problem={problem} />}
      {children}
      {undecoded && (
        <EncodingDialog
          file={undecoded}
          hasPreview
          onChoose={(encoding) => load(undecoded, encoding)}
          onClose={() => setUndecoded(undefined)}
        />
      )}
    </section>
  );
}
