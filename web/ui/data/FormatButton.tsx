import { Button, NativeSelect, Popover } from '@mantine/core';
import { IconTableOptions } from '@tabler/icons-react';
import { type Format, FORMATS, isPlain, type Reading } from '../../engine/data/formats/format';
import { describeProblem } from '../../engine/errors';
import { t } from '../../engine/language';
import { notify } from '../app/store';
import { askLab } from '../app/worker';
import { STAYS_IN_SIGHT } from '../common/beside';
import { IconButton } from '../common/IconButton';
import { useChecks } from '../project/checks';
import { readRope, setOptions, useProject } from '../project/store';

const splits = () =>
  [0, 0.1, 0.2, 0.3, 0.5].map((share) => ({
    value: String(share),
    label: share ? t`${share * 100}% of the sentences` : t`Nothing`,
  }));
const headers = () => [
  { value: '', label: t`Tell from the text` },
  { value: 'true', label: t`Names the columns` },
  { value: 'false', label: t`Is data` },
];

const setReading = (change: Reading) =>
  useProject.setState(({ reading }) => ({ reading: { ...reading, ...change } }));

async function convert(): Promise<void> {
  const before = useProject.getState();
  const [data, test] = await Promise.all(
    [before.data, before.test].map((text) =>
      askLab(async (lab) => lab.asColumns(text.toString(), before.reading)),
    ),
  );
  if (!data || !test) return;
  if (data.problem || test.problem)
    return notify(t`Not converted: ${describeProblem((data.problem ?? test.problem)!)}.`);
  const ropes = { data: await readRope(data.value), test: await readRope(test.value) };
  if (before === useProject.getState()) useProject.setState({ ...ropes, reading: {} });
}

export function FormatButton() {
  const reading = useProject((project) => project.reading);
  const split = useProject(({ options }) => options.split);
  const report = useChecks(({ data }) => data);
  const detected =
    report && !reading.format ? t`Tell from the text: ${FORMATS[report.format]}` : t`Tell from the text`;
  const hasColumns = !report || !['segmented', 'slashed'].includes(report.format);
  const columns = report?.layout.names.map((name, column) => ({
    value: name,
    label: name === String(column) ? t`Column ${name}` : name,
  }));
  return (
    <Popover position="right-start" middlewares={STAYS_IN_SIGHT} shadow="md" trapFocus returnFocus>
      <Popover.Target>
        <IconButton label={t`Format, label column and split`} icon={IconTableOptions} />
      </Popover.Target>
      <Popover.Dropdown className="stack" w={330}>
        <NativeSelect
          label={t`Format`}
          data={[
            { value: '', label: detected },
            ...Object.entries(FORMATS).map(([value, label]) => ({ value, label })),
          ]}
          value={reading.format ?? ''}
          onChange={({ target }) =>
            useProject.setState({ reading: { format: (target.value || undefined) as Format | undefined } })
          }
        />
        {hasColumns && (
          <NativeSelect
            label={t`Label column`}
            data={[
              { value: '', label: report?.format === 'conllu' ? t`The usual: UPOS` : t`The usual` },
              ...(columns ?? (reading.label ? [reading.label] : [])),
            ]}
            value={reading.label ?? ''}
            onChange={({ target }) => setReading({ label: target.value || undefined })}
          />
        )}
        {(report?.format === 'table' || reading.sentence) && (
          <NativeSelect
            label={t`Sentence column`}
            data={[{ value: '', label: t`Tell from the text` }, ...(columns ?? [reading.sentence!])]}
            value={reading.sentence ?? ''}
            onChange={({ target }) => setReading({ sentence: target.value || undefined })}
          />
        )}
        {hasColumns && report?.format !== 'conllu' && (
          <NativeSelect
            label={t`The first row`}
            data={headers()}
            value={String(reading.header ?? '')}
            onChange={({ target }) =>
              setReading({ header: target.value ? target.value === 'true' : undefined })
            }
          />
        )}
        <NativeSelect
          label={t`Hold out for testing`}
          description={t`Drawn with the seed in Settings; used in place of the test data.`}
          data={splits()}
          value={split}
          onChange={({ target }) => setOptions({ split: Number(target.value) })}
        />
        <Button disabled={!report || isPlain(report)} onClick={() => void convert()}>
          {t`Rewrite the text as columns`}
        </Button>
      </Popover.Dropdown>
    </Popover>
  );
}
