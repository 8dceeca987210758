import { Button, Checkbox, Textarea } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { useCallback } from 'react';
import { create } from 'zustand';
import { describeProblem } from '../../engine/errors';
import { t } from '../../engine/language';
import { ask } from '../app/worker';
import { Board, Pane } from '../common/Board';
import { LabelChip } from '../common/LabelChip';
import { asSentence } from '../common/numbers';
import { type Question, useAnswer } from '../common/useAnswer';
import { openInLattice } from '../lattice/follow';
import { useLattice } from '../lattice/store';
import { useCurrent } from '../project/current';
import { useRun } from '../training/store';
import { saveTagged } from './save';

const PREVIEW_LENGTH = 3000;

// Outside the panel, so that a look at the lattice loses nothing.
const useDraft = create(() => ({ raw: '', withProbabilities: false }));

useCurrent.subscribe(({ opened }, before) => opened !== before.opened && useDraft.setState({ raw: '' }));

async function drawSamples(): Promise<void> {
  const { id } = useRun.getState().model!;
  const outcome = await ask(async (session) =>
    session.sample(id, useLattice.getState().edits, 5, Date.now()),
  );
  const lines = outcome?.value?.map((rows) => rows.map(([word]) => word).join(' ')) ?? [];
  useDraft.setState(({ raw }) => ({ raw: [...lines, raw].join('\n') }));
}

export default function TagPanel() {
  const { raw, withProbabilities } = useDraft();
  const labels = useRun(({ model }) => model?.labels);
  const isHmm = useRun(({ model }) => model?.kind === 'hmm');
  const [start] = useDebouncedValue(raw.slice(0, PREVIEW_LENGTH), 150);
  const { value: sentences, problem } = useAnswer(
    useCallback<Question<string[][][]>>(
      async (session, id, edits) => {
        const outcome = await session.tag(id, edits, { raw: start }, 0);
        if (!outcome || outcome.problem) return outcome;
        return {
          value: (await outcome.value.text())
            .split('\n\n')
            .slice(0, -1)
            .map((rows) => rows.split('\n').map((row) => row.split('\t'))),
        };
      },
      [start],
    ),
  );
  const tools = (
    <>
      <Button disabled={!labels || raw === ''} onClick={() => void saveTagged({ raw }, +withProbabilities)}>
        {t`Download tagged`}
      </Button>
      {isHmm && (
        <Button
          title={t`An HMM models the text itself, so it can write some`}
          data-control="sample"
          onClick={() => void drawSamples()}
        >
          {t`Sample sentences from the HMM`}
        </Button>
      )}
      <Checkbox
        label={t`With probabilities`}
        checked={withProbabilities}
        onChange={({ target }) => useDraft.setState({ withProbabilities: target.checked })}
      />
    </>
  );
  return (
    <Board name={t`Tagging`} tools={tools} empty={!labels && t`Train or open a model to tag text with it.`}>
      <Pane title={t`Raw text`}>
        <Textarea
          aria-label={t`Text to tag`}
          size="sm"
          rows={14}
          placeholder={t`A sentence a line. Words, and punctuation, are parted by spaces; for a model of characters no spaces are needed.`}
          value={raw}
          onChange={({ target }) => useDraft.setState({ raw: target.value })}
        />
      </Pane>
      <Pane title={t`Tagged`} grow={1.5}>
        {raw === '' && (
          <p className="muted">{t`The labels appear here as you type. Click one to see why.`}</p>
        )}
        {problem && (
          <p role="alert" className="problem">
            {asSentence(describeProblem(problem))}
          </p>
        )}
        {sentences?.map((rows, s) => (
          <p key={s} className="toolbar">
            {rows.map((row, position) => (
              <button
                key={position}
                className="link in-context"
                style={{ textAlign: 'center', fontSize: '0.95rem' }}
                onClick={() =>
                  openInLattice({ part: 'typed', text: rows.map(([token]) => token).join(' ') }, position)
                }
              >
                {row[0]}
                <br />
                <LabelChip labels={labels!} label={labels!.indexOf(row.at(-1)!)} name={row.at(-1)} />
              </button>
            ))}
          </p>
        ))}
        {raw.length > PREVIEW_LENGTH && (
          <p className="muted">{t`This is the start. The download has all of it.`}</p>
        )}
      </Pane>
    </Board>
  );
}
