import { Button, Checkbox, NativeSelect, Popover } from '@mantine/core';
import { IconAdjustmentsHorizontal } from '@tabler/icons-react';
import { t } from '../../engine/language';
import {
  type Algorithm,
  ALGORITHM_NAMES,
  isNetwork,
  MODEL_NAMES,
  type ModelKind,
  takesPenalty,
  usesTemplates,
} from '../../engine/training/settings';
import { NumberField } from '../common/NumberField';
import type { Options } from '../project/schema';
import { setOptions, useProject } from '../project/store';
import { setSlow } from './actions';
import { useRun } from './store';

type NumberName = { [Name in keyof Options]: Options[Name] extends number ? Name : never }[keyof Options];

const choicesOf = (names: Partial<Record<string, string>>) =>
  Object.entries(names).map(([value, label]) => ({ value, label: label! }));

const penalties = () => choicesOf({ l2: 'L2', l1: 'L1', elastic: t`Elastic net` });

function optimisersFor(model: ModelKind) {
  const { em, ...convex } = ALGORITHM_NAMES;
  return choicesOf(
    model === 'hmm' ? { fast: t`Counting`, em } : isNetwork(model) ? { fast: 'Adam' } : convex,
  );
}

type Folded = [name: NumberName, label: string, help: string, applies: (options: Options) => boolean];

const folded = (): Folded[] => [
  [
    'rate',
    t`Rate`,
    t`0 leaves it to the optimiser; gradient descent then searches along each line.`,
    ({ model, algorithm }) => isNetwork(model) || algorithm === 'gd' || algorithm === 'sgd',
  ],
  ['hidden', t`Hidden size`, t`Of each direction; a multiple of 4.`, ({ model }) => isNetwork(model)],
  ['epochs', t`Epochs`, t`0 chooses by the data's size.`, ({ model }) => isNetwork(model)],
  [
    'states',
    t`Hidden states`,
    t`0 is as many as the data has labels.`,
    ({ algorithm }) => algorithm === 'em',
  ],
  [
    'minCount',
    t`Frequency cut-off`,
    t`Strings seen fewer times get no weights.`,
    ({ model }) => usesTemplates(model),
  ],
  ['tolerance', t`Tolerance`, t`0.001 stops within 0.1% of the optimum.`, ({ model }) => !isNetwork(model)],
  ['maxIterations', t`Most iterations`, t`Stops here even if short of the optimum.`, () => true],
  ['seed', t`Seed`, t`For everything random, the split included.`, () => true],
];

function Setting({ name }: { name: NumberName }) {
  const value = useProject(({ options }) => options[name]);
  return <NumberField min={0} value={value} onChange={(number) => setOptions({ [name]: number })} />;
}

function MoreSettings({ options }: { options: Options }) {
  return (
    <Popover position="bottom-end" shadow="md" trapFocus returnFocus>
      <Popover.Target>
        <Button px={6} aria-label={t`Settings`} title={t`Settings`} data-control="settings">
          <IconAdjustmentsHorizontal size={17} />
        </Button>
      </Popover.Target>
      <Popover.Dropdown className="settings">
        {folded()
          .filter(([, , , applies]) => applies(options))
          .map(([name, label, help]) => (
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

function PenaltyFields({ penalty }: Pick<Options, 'penalty'>) {
  return (
    <>
      <NativeSelect
        aria-label={t`Penalty`}
        title={t`Penalty`}
        data-control="penalty"
        w={penalty === 'elastic' ? undefined : 58}
        data={penalties()}
        value={penalty}
        onChange={({ target }) => setOptions({ penalty: target.value as Options['penalty'] })}
      />
      {penalty === 'elastic' ? (
        (['l1', 'l2'] as const).map((name) => (
          <label key={name} className="inline" data-control="penalty">
            {name} <Setting name={name} />
          </label>
        ))
      ) : (
        <label
          className="inline"
          title={t`A larger C means a weaker penalty, and a closer fit`}
          data-control="penalty"
        >
          C <Setting name="cost" />
        </label>
      )}
    </>
  );
}

export function SettingsBar() {
  const options = useProject((project) => project.options);
  const slow = useRun((run) => run.slow);
  return (
    <>
      <Checkbox
        label={t`Slow`}
        wrapperProps={{ 'data-control': 'slow' }}
        title={t`Two iterations a second`}
        checked={slow}
        onChange={({ target }) => setSlow(target.checked)}
      />
      <div className="run-settings">
        <NativeSelect
          aria-label={t`Model`}
          title={t`Model`}
          className="run-choice"
          data-control="model"
          data={choicesOf(MODEL_NAMES)}
          value={options.model}
          onChange={({ target }) =>
            setOptions({ model: target.value as ModelKind, algorithm: 'fast', rate: 0 })
          }
        />
        <NativeSelect
          aria-label={t`Optimiser`}
          title={t`Optimiser`}
          className="run-choice"
          data-control="optimiser"
          data={optimisersFor(options.model)}
          value={options.algorithm}
          onChange={({ target }) => setOptions({ algorithm: target.value as Algorithm })}
        />
        {takesPenalty(options.model) && <PenaltyFields penalty={options.penalty} />}
        <MoreSettings options={options} />
      </div>{' '}
    </>
  );
}
