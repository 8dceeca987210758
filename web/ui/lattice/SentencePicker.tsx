import { ActionIcon, NativeSelect, Textarea } from '@mantine/core';
import { IconChevronLeft, IconChevronRight } from '@tabler/icons-react';
import { useState } from 'react';
import { t } from '../../engine/language';
import { grouped } from '../../engine/wording';
import type { Part } from '../../worker/protocol';
import { IconButton } from '../common/IconButton';
import { WholeField } from '../common/NumberField';
import { useRun } from '../training/store';
import { chooseSentence } from './follow';
import { useLattice } from './store';

const partNames = () => ({ train: t`Training`, test: t`Test`, typed: t`Typed` });

function TypedSentence({ text }: { text: string }) {
  // An input method's half-typed letters are not yet tokens.
  const [composing, setComposing] = useState<string>();
  const choose = (typed: string) => typed !== text && chooseSentence({ part: 'typed', text: typed });
  return (
    <Textarea
      className="typed-sentence"
      data-control="sentence"
      aria-label={t`Type a sentence`}
      placeholder={t`Or type a sentence`}
      title={t`Tokens parted by spaces; word/column/label gives more columns. Pasted rows work too.`}
      rows={1}
      value={composing ?? text}
      onCompositionStart={() => setComposing(text)}
      onCompositionEnd={({ currentTarget }) => {
        choose(currentTarget.value);
        setComposing(undefined);
      }}
      onChange={({ target }) => (composing === undefined ? choose(target.value) : setComposing(target.value))}
    />
  );
}

export function SentencePicker() {
  const choice = useLattice((state) => state.choice);
  const counts = useRun(({ model }) => model?.sentences);
  if (!counts) return <span className="spacer" />;
  const parts = Object.entries(partNames()).filter(([part]) => part === 'typed' || counts[part as Part] > 0);
  const goTo = (part: Part, index: number) =>
    chooseSentence({ part, index: (index + counts[part]) % counts[part] });
  return (
    <>
      <NativeSelect
        aria-label={t`Sentences from`}
        data-control="sentence"
        data={parts.map(([value, label]) => ({ value, label }))}
        value={choice.part}
        onChange={({ target: { value } }) =>
          value === 'typed'
            ? chooseSentence({ part: value, text: useLattice.getState().typedText })
            : goTo(value as Part, 0)
        }
      />
      {choice.part !== 'typed' && (
        <>
          <ActionIcon.Group data-control="sentence">
            <IconButton
              label={t`Previous sentence`}
              icon={IconChevronLeft}
              disabled={counts[choice.part] < 2}
              onClick={() => goTo(choice.part, choice.index - 1)}
            />
            <IconButton
              label={t`Next sentence`}
              icon={IconChevronRight}
              disabled={counts[choice.part] < 2}
              onClick={() => goTo(choice.part, choice.index + 1)}
            />
          </ActionIcon.Group>
          <label className="inline muted">
            <WholeField
              aria-label={t`Sentence number`}
              min={1}
              max={counts[choice.part]}
              value={choice.index + 1}
              onChange={(number) => goTo(choice.part, number - 1)}
            />
            {t`of ${grouped(counts[choice.part])}`}
          </label>
        </>
      )}
      <TypedSentence text={choice.part === 'typed' ? choice.text : ''} />
    </>
  );
}
