import { Button, NativeSelect, Popover } from '@mantine/core';
import { IconTableOptions } from '@tabler/icons-react';
import { type Format, FORMATS, isPlain, type Reading } from '../../engine/data/formats/format';
import { describeProblem } from '../../engine/errors';
import { notify } from '../app/store';
import { askLab } from '../app/worker';
import { IconButton } from '../common/IconButton';
import { useChecks } from '../project/checks';
import { ropeOf, setOptions, useProject } from '../project/store';

const SPLITS = [0, 0.1, 0.2, 0.3, 0.5].map((share) => ({
  value: String(share),
  label: share ? `${share * 100}% of the sentences` : 'Nothing',
}));
const HEADERS = [
  { value: '', label: 'Tell from the text' },
  { value: 'true', label: 'Names the columns' },
  { value: 'false', label: 'Is data' },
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
  if (!data || !test || before !== useProject.getState()) return;
  if (data.problem || test.problem)
    return notify(`Not converted: ${describeProblem((data.problem ?? test.problem)!)}.`);
  useProject.setState({ data: ropeOf(data.value), test: ropeOf(test.value), reading: {} });
}

export function FormatButton() {
  const reading = useProject((project) => project.reading);
  const split = useProject(({ options }) => options.split);
  const report = useChecks(({ data }) => data);
  const detected =
    report && !reading.format ? `Tell from the text: ${FORMATS[report.format]}` : 'Tell from the text';
  const hasColumns = !report || !['segmented', 'slashed'].includes(report.format);
  const columns = report?.layout.names.map((name, column) => ({
    value: name,
    label: name === String(column) ? `Column ${name}` : name,
  }));
  return (
    <Popover position="right-start" shadow="md" trapFocus returnFocus>
      <Popover.Target>
        <IconButton label="Format, label column and split" icon={IconTableOptions} />
      </Popover.Target>
      <Popover.Dropdown className="stack" w={330}>
        <NativeSelect
          label="Format"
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
            label="Label column"
            data={[
              { value: '', label: report?.format === 'conllu' ? 'The usual: UPOS' : 'The usual' },
              ...(columns ?? (reading.label ? [reading.label] : [])),
            ]}
            value={reading.label ?? ''}
            onChange={({ target }) => setReading({ label: target.value || undefined })}
          />
        )}
        {(report?.format === 'table' || reading.sentence) && (
          <NativeSelect
            label="Sentence column"
            data={[{ value: '', label: 'Tell from the text' }, ...(columns ?? [reading.sentence!])]}
            value={reading.sentence ?? ''}
            onChange={({ target }) => setReading({ sentence: target.value || undefined })}
          />
        )}
        {hasColumns && report?.format !== 'conllu' && (
          <NativeSelect
            label="The first row"
            data={HEADERS}
            value={String(reading.header ?? '')}
            onChange={({ target }) =>
              setReading({ header: target.value ? target.value === 'true' : undefined })
            }
          />
        )}
        <NativeSelect
          label="Hold out for testing"
          description="Drawn with the seed in Settings; used in place of the test data."
          data={SPLITS}
          value={split}
          onChange={({ target }) => setOptions({ split: Number(target.value) })}
        />
        <Button disabled={!report || isPlain(report)} onClick={() => void convert()}>
          Rewrite the text as columns
        </Button>
      </Popover.Dropdown>
    </Popover>
  );
}
