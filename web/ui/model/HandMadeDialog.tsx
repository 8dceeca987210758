import { Button, Checkbox, Modal, SegmentedControl, TextInput } from '@mantine/core';
import { useState } from 'react';
import { create } from 'zustand';
import { describeProblem } from '../../engine/errors';
import { t } from '../../engine/language';
import { LabelChip } from '../common/LabelChip';
import { asSentence } from '../common/numbers';
import { NumberField } from '../common/NumberField';
import { useFocusBack } from '../common/useFocusBack';
import { endName } from '../common/words';
import { openInLattice } from '../lattice/follow';
import { replaceModel } from '../training/actions';

const [MOST_LABELS, MOST_TOKENS] = [8, 12];

interface Form {
  labels: string;
  sentence: string;
  /** Whether the numbers are potentials, whose logs are the scores. */
  arePotentials: boolean;
  edgesDiffer: boolean;
  values: Map<string, number>;
}

// Outside the dialog, so that closing it loses nothing.
const useForm = create<Form>(() => ({
  labels: 'X Y',
  sentence: 'a b c',
  arePotentials: false,
  edgesDiffer: false,
  values: new Map(),
}));

const words = (text: string) => text.split(/[ \t]+/).filter((word) => word !== '');
const keyOf = (...parts: string[]) => parts.join(' ');

interface Sheet {
  caption: string;
  corner: string;
  rows: string[];
  nameOf?(row: string): string;
  /** Starts the key of each value. */
  id: string;
}

function valueAt({ values, arePotentials }: Form, key: string): number {
  return values.get(key) ?? (arePotentials ? 1 : 0);
}

function isValid(form: Form, key: string): boolean {
  const value = valueAt(form, key);
  return Math.abs(value) < 1e29 && (value >= 0 || !form.arePotentials);
}

function SheetTable({
  sheet: { caption, corner, rows, nameOf = String, id },
  labels,
}: {
  sheet: Sheet;
  labels: string[];
}) {
  const form = useForm();
  return (
    <table className="table" style={{ width: 'auto' }}>
      <caption style={{ textAlign: 'left', fontWeight: 600 }}>{caption}</caption>
      <thead>
        <tr>
          <th>{corner}</th>
          {labels.map((name, label) => (
            <th key={name} className="text">
              <LabelChip labels={labels} label={label} />
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <tr key={row}>
            <th scope="row">{nameOf(row)}</th>
            {labels.map((name) => (
              <td key={name}>
                <NumberField
                  aria-label={`${caption}: ${nameOf(row)}, ${name}`}
                  aria-invalid={!isValid(form, keyOf(id, row, name))}
                  value={valueAt(form, keyOf(id, row, name))}
                  onChange={(value) =>
                    useForm.setState({ values: new Map(form.values).set(keyOf(id, row, name), value) })
                  }
                />
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export default function HandMadeDialog({ onClose }: { onClose(): void }) {
  const form = useForm();
  useFocusBack();
  const [fault, setFault] = useState<string>();
  const labels = [...new Set(words(form.labels))];
  const tokens = words(form.sentence);
  const nodes: Sheet = { caption: t`Nodes`, corner: t`token`, rows: [...new Set(tokens)], id: 'node' };
  const ends: Sheet = {
    caption: t`Ends`,
    corner: t`added at`,
    rows: ['start', 'stop'],
    nameOf: endName,
    id: 'end',
  };
  const edgeTokens = form.edgesDiffer ? [...new Set(tokens.slice(1))] : [undefined];
  const edges = edgeTokens.map((token) => ({
    token,
    caption: token ? t`Edges into ${token}` : t`Edges`,
    corner: t`from ↓ to →`,
    rows: labels,
    id: keyOf('edge', token ?? ''),
  }));
  const fits =
    labels.length >= 2 && labels.length <= MOST_LABELS && tokens.length >= 1 && tokens.length <= MOST_TOKENS;

  async function submit(): Promise<void> {
    const scoresOf = ({ id }: Sheet, row: string) =>
      labels
        .map((name) => valueAt(form, keyOf(id, row, name)))
        .map((value) => (form.arePotentials ? Math.log(value) : value));
    const model = {
      labels,
      start: scoresOf(ends, 'start'),
      stop: scoresOf(ends, 'stop'),
      nodes: nodes.rows.map((token): [string, number[]] => [token, scoresOf(nodes, token)]),
      edges: edges.map((sheet): [string | undefined, number[]] => [
        sheet.token,
        labels.flatMap((row) => scoresOf(sheet, row)),
      ]),
    };
    if (
      ![nodes, ends, ...edges].every(({ id, rows }) =>
        rows.every((row) => labels.every((name) => isValid(form, keyOf(id, row, name)))),
      )
    ) {
      return setFault(
        form.arePotentials
          ? t`each marked field needs a number, 0 or more`
          : t`each marked field needs a number`,
      );
    }
    const problem = await replaceModel(
      t`Building the model`,
      (session) => session.openHandMade(model),
      t`a hand-made model`,
    );
    if (problem) return setFault(describeProblem(problem));
    openInLattice({ part: 'typed', text: tokens.join(' ') }, Math.min(1, tokens.length - 1));
    onClose();
  }

  return (
    <Modal opened onClose={onClose} title={t`Enter a model by hand`} size="lg">
      <div className="stack">
        <p className="muted">
          {t`Copy in the numbers of an exercise. Nothing is trained; this replaces the current model.`}
        </p>
        <div className="toolbar">
          <TextInput
            label={t`Labels`}
            flex={1}
            value={form.labels}
            onChange={({ target }) => useForm.setState({ labels: target.value })}
            data-autofocus
          />
          <TextInput
            label={t`Tokens`}
            flex={2}
            value={form.sentence}
            onChange={({ target }) => useForm.setState({ sentence: target.value })}
          />
        </div>
        <div className="toolbar">
          <SegmentedControl
            aria-label={t`The numbers are`}
            data={[
              { value: 'scores', label: t`Scores (added)` },
              { value: 'potentials', label: t`Potentials (multiplied)` },
            ]}
            value={form.arePotentials ? 'potentials' : 'scores'}
            onChange={(value) => useForm.setState({ arePotentials: value === 'potentials' })}
          />
          <Checkbox
            label={t`Edges depend on the token`}
            checked={form.edgesDiffer}
            onChange={({ target }) => useForm.setState({ edgesDiffer: target.checked })}
          />
        </div>
        {fits ? (
          <div className="toolbar" style={{ alignItems: 'start', gap: 20 }}>
            {[nodes, ...edges, ends].map((sheet) => (
              <SheetTable key={sheet.id} sheet={sheet} labels={labels} />
            ))}
          </div>
        ) : (
          <p className="problem">
            {t`Give 2 to ${MOST_LABELS} labels and 1 to ${MOST_TOKENS} tokens, parted by spaces.`}
          </p>
        )}
        {fault && (
          <p role="alert" className="problem">
            {asSentence(fault)}
          </p>
        )}
        <Button variant="filled" disabled={!fits} onClick={() => void submit()}>
          {t`Show its lattice`}
        </Button>
      </div>
    </Modal>
  );
}
