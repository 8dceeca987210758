import { Button, Modal, TextInput } from '@mantine/core';
import { IconTrash } from '@tabler/icons-react';
import { useEffect, useRef, useState } from 'react';
import { decodeText } from '../../engine/data/decode';
import { messageOf } from '../../engine/errors';
import { t } from '../../engine/language';
import { LIMITS } from '../../engine/limits';
import { inBytes } from '../../engine/wording';
import { FileInput } from '../common/FileInput';
import { IconButton } from '../common/IconButton';
import { dateAndTime } from '../common/numbers';
import { useOffline } from '../offline/store';
import { useCurrent } from './current';
import type { Entry } from './database';
import { type Example, EXAMPLES, GALLERY } from './examples';
import { exportProject } from './export';
import { readProjectFile } from './file';
import { BLANK, createProject, listProjects, openExample, openProject, removeProject } from './library';
import './project.css';
import { keepVisit } from './visit';

async function importFile(file: File): Promise<void> {
  if (file.size > LIMITS.projectFileBytes)
    throw new Error(t`it is ${inBytes(file.size)}, and the limit is ${inBytes(LIMITS.projectFileBytes)}`);
  await createProject(readProjectFile(decodeText(new Uint8Array(await file.arrayBuffer()), 'utf-8', 'data')));
}

function SavedProjects({ open }: { open(entry: Entry): void }) {
  const currentId = useCurrent(({ id }) => id);
  const [entries, setEntries] = useState<Entry[]>([]);
  const [doomed, setDoomed] = useState<string>();
  useEffect(() => void listProjects().then(setEntries), []);
  const others = entries.filter(({ id }) => id !== currentId);
  if (others.length === 0)
    return (
      <p className="muted">{t`Other projects will be listed here. They are saved in this browser as you work.`}</p>
    );
  return others.map((entry) => (
    <div key={entry.id} className="toolbar">
      <button className="card" onClick={() => open(entry)}>
        <b>{entry.name}</b>
        <small>{dateAndTime(entry.updated)}</small>
      </button>
      {doomed === entry.id ? (
        <Button
          variant="filled"
          color="red.9"
          autoFocus
          onBlur={() => setDoomed(undefined)}
          onClick={() => void removeProject(entry.id).then(listProjects).then(setEntries)}
        >
          {t`Delete for good`}
        </Button>
      ) : (
        <IconButton label={t`Delete ${entry.name}`} icon={IconTrash} onClick={() => setDoomed(entry.id)} />
      )}
    </div>
  ));
}

export default function ProjectDialog({ onClose }: { onClose(): void }) {
  const name = useCurrent((current) => current.name);
  const isStored = useOffline((offline) => offline.isStored);
  const [busy, setBusy] = useState<string>();
  const [fault, setFault] = useState<string>();
  const [closing] = useState(() => new AbortController());
  const chooser = useRef<HTMLInputElement>(null);
  useEffect(() => () => closing.abort(), [closing]);

  async function open(what: string, task: () => Promise<void>): Promise<void> {
    if (busy) return;
    setBusy(what);
    setFault(undefined);
    await task().then(onClose, (error: unknown) =>
      setFault(t`“${what}” was not opened: ${messageOf(error)}. Your work is untouched.`),
    );
    setBusy(undefined);
  }
  const card = (example: Example) => (
    <div key={example.key} className="stack" style={{ gap: 2 }}>
      <button
        className="card"
        onClick={() => void open(example.name(), () => openExample(example, closing.signal))}
      >
        <b>{example.name()}</b>
        <small>{example.about()}</small>
        {busy === example.name() && <progress aria-label={t`Loading`} />}
      </button>
      {example.credit && (
        <a className="credit" href={example.credit.url} target="_blank" rel="noreferrer">
          {example.credit.text}
        </a>
      )}
    </div>
  );

  return (
    <Modal opened onClose={onClose} title={t`Projects and examples`} size="62rem">
      {fault && (
        <p role="alert" className="problem" style={{ marginBottom: 12 }}>
          {fault}
        </p>
      )}
      <div className="projects">
        <section className="stack">
          <h3>{t`Examples`}</h3>
          {EXAMPLES.map(card)}
          <small className="muted">
            {t`Each opens as a project of its own. They were written for the workbench, and are model-labelled.`}
          </small>
        </section>
        <section className="stack">
          <h3>{t`Public corpora`}</h3>
          {GALLERY.map(card)}
          <small className="muted">{t`A click downloads the corpus from GitHub. Nothing of yours is sent.`}</small>
        </section>
        <section className="stack">
          <h3>{t`Your projects`}</h3>
          <TextInput
            label={t`This project's name`}
            value={name}
            onChange={({ target }) => {
              keepVisit();
              useCurrent.setState({ name: target.value, example: undefined });
            }}
          />
          <div className="toolbar">
            <Button onClick={exportProject}>{t`Export project`}</Button>
            <Button onClick={() => chooser.current?.click()}>{t`Import project`}</Button>
            <Button
              onClick={() => void open(BLANK.name, () => createProject(BLANK))}
            >{t`New project`}</Button>
            <FileInput
              ref={chooser}
              label={t`project file`}
              onFile={(file) => void open(file.name, () => importFile(file))}
            />
          </div>
          <SavedProjects open={(entry) => void open(entry.name, () => openProject(entry.id))} />
          {isStored && (
            <small className="muted">{t`The workbench is stored in this browser, and opens without a connection.`}</small>
          )}
        </section>
      </div>
    </Modal>
  );
}
