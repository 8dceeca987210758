import { Button, Checkbox, Popover, SegmentedControl } from '@mantine/core';
import { IconChevronDown } from '@tabler/icons-react';
import { t } from '../../engine/language';
import { ALGORITHM_NAMES, MODEL_NAMES } from '../../engine/training/settings';
import { messageOf } from '../../engine/errors';
import { notify, useApp } from '../app/store';
import { Board } from '../common/Board';
import { EXAMPLES } from '../project/examples';
import { openExample } from '../project/library';
import { sameSources, useProject } from '../project/store';
import './compare.css';
import { Landscape } from './Landscape';
import { Models } from './Models';
import { Race } from './Race';
import { compareModels, RACE_SECONDS, raceOptimisers, stopContest, useCompare } from './store';

function Entrants<Name extends string>({
  describe,
  names,
  chosen,
  onChange,
}: {
  describe(chosen: number, all: number): string;
  names: Partial<Record<Name, string>>;
  chosen: Name[];
  onChange(chosen: Name[]): void;
}) {
  const all = Object.keys(names) as Name[];
  return (
    <Popover position="bottom-start" shadow="md" trapFocus returnFocus>
      <Popover.Target>
        <Button rightSection={<IconChevronDown size={15} />}>{describe(chosen.length, all.length)}</Button>
      </Popover.Target>
      <Popover.Dropdown className="stack">
        {all.map((name) => (
          <Checkbox
            key={name}
            label={names[name]}
            checked={chosen.includes(name)}
            onChange={({ target }) =>
              onChange(all.filter((other) => (other === name ? target.checked : chosen.includes(other))))
            }
          />
        ))}
      </Popover.Dropdown>
    </Popover>
  );
}

async function showLabelBias(): Promise<void> {
  await openExample(EXAMPLES.find(({ key }) => key === 'label-bias')!);
  useCompare.setState({ chosenModels: ['crf', 'memm'] });
  useApp.setState({ expanded: true });
  await compareModels();
}

export default function ComparePanel() {
  const { shown, chosenModels, chosenOptimisers, models, race } = useCompare();
  const isModels = shown === 'Models';
  const contest = isModels ? models : shown === 'Race' ? race : undefined;
  const isStale = useProject((sources) => !!contest && !sameSources(sources, contest.sources));
  const { em, fast, ...optimisers } = ALGORITHM_NAMES;
  const tools = (
    <>
      <SegmentedControl
        aria-label={t`What to compare`}
        color="pine"
        data={[
          { value: 'Models', label: t`Models` },
          { value: 'Race', label: t`Race` },
          { value: 'Landscape', label: t`Landscape` },
        ]}
        value={shown}
        onChange={(value) => useCompare.setState({ shown: value as typeof shown })}
      />
      {isModels ? (
        <Entrants
          describe={(some, all) => t`${some} of ${all} models`}
          names={MODEL_NAMES}
          chosen={chosenModels}
          onChange={(chosen) => useCompare.setState({ chosenModels: chosen })}
        />
      ) : (
        <Entrants
          describe={(some, all) => t`${some} of ${all} optimisers`}
          names={optimisers}
          chosen={chosenOptimisers}
          onChange={(chosen) => useCompare.setState({ chosenOptimisers: chosen })}
        />
      )}
      {shown !== 'Landscape' &&
        (contest?.isRunning ? (
          <Button onClick={() => stopContest(isModels ? 'models' : 'race')}>{t`Stop`}</Button>
        ) : (
          <Button
            variant="filled"
            data-control="start"
            onClick={() => void (isModels ? compareModels() : raceOptimisers())}
          >
            {t`Start`}
          </Button>
        ))}
      {contest?.isRunning && (
        <progress
          aria-label={t`Entrants done`}
          value={Object.keys(contest.results).length}
          max={contest.entrants.length}
        />
      )}
      {isModels && !contest?.isRunning && (
        <Button
          data-control="label-bias"
          onClick={() =>
            void showLabelBias().catch((error: unknown) =>
              notify(t`The example was not opened: ${messageOf(error)}.`),
            )
          }
        >
          {t`Show label bias`}
        </Button>
      )}
      {isStale && <span className="flag">{t`From before your last edit`}</span>}
    </>
  );
  const about = isModels
    ? t`Trains each chosen model on this data, then shows their scores, their graphs and their lattices side by side. On a large corpus the networks take up to a minute.`
    : t`Runs each chosen optimiser on this data, template and penalty, for up to ${RACE_SECONDS} seconds, and draws how fast each nears the optimum.`;
  return (
    <Board name={t`Comparisons`} tools={tools} empty={shown !== 'Landscape' && !contest && about}>
      {shown === 'Landscape' ? <Landscape /> : isModels ? <Models /> : <Race />}
    </Board>
  );
}
