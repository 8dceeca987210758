import { Popover } from '@mantine/core';
import { type ReactNode, useEffect, useState } from 'react';
import { range } from '../../engine/arrays';
import { t, tx } from '../../engine/language';
import { labelsOfWeight } from '../../engine/model/weights';
import { counted } from '../../engine/wording';
import { askLab } from '../app/worker';
import { STAYS_IN_SIGHT } from '../common/beside';
import { useLattice } from '../lattice/store';
import { positionOf } from '../lattice/target';
import { useRun } from '../training/store';

const MOST_LISTED = 100;

function Functions({ text, labels }: { text: string; labels: string[] }) {
  const count = labels.length ** (text.startsWith('U') ? 1 : 2);
  return (
    <Popover position="right-end" middlewares={STAYS_IN_SIGHT} shadow="md" trapFocus returnFocus>
      <Popover.Target>
        <button className="link">{counted(count, 'feature function')}</button>
      </Popover.Target>
      <Popover.Dropdown className="scrolling-note" tabIndex={0}>
        <p>{t`Each has one weight, and is 1 where this holds and 0 elsewhere:`}</p>
        <ol>
          {range(Math.min(count, MOST_LISTED)).map((k) => {
            const { previous, label } = labelsOfWeight(text, k, labels.length);
            const string = <code key="string">{text}</code>;
            const [before, here] = [
              <b key="before">{labels[previous]}</b>,
              <b key="here">{labels[label]}</b>,
            ];
            return (
              <li key={k}>
                {previous < 0
                  ? tx<ReactNode>`the string is ${string} and the label is ${here}`
                  : tx<ReactNode>`the string is ${string}, the label before is ${before} and the label is ${here}`}
              </li>
            );
          })}
        </ol>
        {count > MOST_LISTED && <p>{t`…and so on.`}</p>}
      </Popover.Dropdown>
    </Popover>
  );
}

/** What one template line makes at the selected token. */
export function LineNote({ number, text }: { number: number; text: string }) {
  const sentence = useLattice((state) => state.sentence);
  const labels = useRun(({ model }) => model?.labels);
  const position = useLattice(({ selected }) => (sentence ? positionOf(selected, sentence.rows.length) : 0));
  const [strings, setStrings] = useState<string[]>();
  useEffect(() => {
    let isWanted = true;
    const rows = sentence?.gold ? sentence.rows.map((row) => row.slice(0, -1)) : sentence?.rows;
    if (rows)
      void askLab((lab) => lab.stringsAt(text, rows, position)).then((made) => isWanted && setStrings(made));
    return () => void (isWanted = false);
  }, [text, sentence, position]);

  if (!sentence || !labels || !strings || number === 0) return null;
  const token = <b key="token">{sentence.rows[position][0]}</b>;
  const made = strings.map((string) => (
    <span key={string}>
      {tx<ReactNode>`${(<code key="string">{string}</code>)}, with ${(<Functions key="functions" text={string} labels={labels} />)}`}{' '}
    </span>
  ));
  return (
    <div className="line-note" data-control="line-note">
      {strings.length > 0
        ? tx<ReactNode>`At ${token}, line ${number} makes ${made}`
        : position === 0
          ? tx<ReactNode>`At ${token}, line ${number} makes nothing: B lines start at the second token`
          : tx<ReactNode>`At ${token}, line ${number} makes nothing`}
    </div>
  );
}
