import { Button, Checkbox, NativeSelect, Popover } from '@mantine/core';
import { IconAdjustmentsHorizontal } from '@tabler/icons-react';
import { NumberField } from '../common/NumberField';
import type { Options } from '../project/schema';
import { setOptions, useProject } from '../project/store';
import { setSlow } from './actions';
import { useRun } from './store';

type NumberName = { [Name in keyof Options]: Options[Name] extends number ? Name : never }[keyof Options];

const PENALTIES = [
  { value: 'l2', label: 'L2' },
  { value: 'l1', label: 'L1' },
  { value: 'elastic', label: 'Elastic net' },
];
const OPTIMISERS = [
  { value: 'fast', label: 'Fastest' },
  { value: 'lbfgs', label: 'Plain L-BFGS' },
];

const FOLDED: [name: NumberName, label: string, help: string][] = [
  ['minCount', 'Frequency cut-off', 'Strings seen fewer times get no weights.'],
  ['tolerance', 'Tolerance', '0.001 stops within 0.1% of the optimum.'],
  ['maxIterations', 'Most iterations', 'Stops here even if short of the optimum.'],
  ['seed', 'Seed', 'For the order of sentences, and the split.'],
];

function Setting({ name }: { name: NumberName }) {
  const value = useProject(({ options }) => options[name]);
  return <NumberField min={0} value={value} onChange={(number) => setOptions({ [name]: number })} />;
}

function MoreSettings() {
  return (
    <Popover position="bottom-end" shadow="md" trapFocus returnFocus>
      <Popover.Target>
        <Button leftSection={<IconAdjustmentsHorizontal size={15} />}>Settings</Button>
      </Popover.Target>
      <Popover.Dropdown className="settings">
        {FOLDED.map(([name, label, help]) => (
          <label key={name}>
            <span>
              {label}
              <small>{help}</small>
            </span>
            <Setting name={name} />
          </label>
        ))}
      </Popover.Dropdown>
    </Popover>
  );
}

export function SettingsBar() {
  const { penalty, algorithm } = useProject(({ options }) => options);
  const slow = useRun((run) => run.slow);
  return (
    <>
      <Checkbox
        label="Slow"
        title="Two iterations a second"
        checked={slow}
        onChange={({ target }) => setSlow(target.checked)}
      />
      <span className="spacer" />
      <NativeSelect
        aria-label="Optimiser"
        title="Optimiser"
        data={OPTIMISERS}
        value={algorithm}
        onChange={({ target }) => setOptions({ algorithm: target.value as Options['algorithm'] })}
      />
      <NativeSelect
        aria-label="Penalty"
        title="Penalty"
        data={PENALTIES}
        value={penalty}
        onChange={({ target }) => setOptions({ penalty: target.value as Options['penalty'] })}
      />
      {penalty === 'elastic' ? (
        (['l1', 'l2'] as const).map((name) => (
          <label key={name} className="inline">
            {name} <Setting name={name} />
          </label>
        ))
      ) : (
        <label className="inline" title="A larger C means a weaker penalty, and a closer fit">
          C <Setting name="cost" />
        </label>
      )}
      <MoreSettings />
    </>
  );
}
