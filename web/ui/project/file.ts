import { t } from '../../engine/language';
import { PROJECT_VERSION, type Project, project } from './schema';

const FORMAT = 'crf-workbench-project';

export function writeProjectFile(contents: Project): string {
  const file = { format: FORMAT, version: PROJECT_VERSION, ...contents };
  return JSON.stringify(file, (_, value: unknown) =>
    value instanceof Int32Array ? Array.from(value) : value,
  );
}

/** Throws with the cause unless the whole file is sound. */
export function readProjectFile(text: string): Project {
  let file;
  try {
    file = JSON.parse(text) as { format?: unknown; version?: unknown } | null;
  } catch {
    throw new Error(text.includes(FORMAT) ? t`it is damaged or cut short` : t`it is not a project file`);
  }
  if (file?.format !== FORMAT) throw new Error(t`it is not a project file`);
  if (typeof file.version === 'number' && file.version > PROJECT_VERSION) {
    throw new Error(
      t`it is from a newer CRF Workbench (format ${file.version}; this one reads up to ${PROJECT_VERSION})`,
    );
  }
  const parsed = project.safeParse(file);
  if (!parsed.success || file.version !== PROJECT_VERSION)
    throw new Error(t`it is damaged at ${parsed.error?.issues[0].path.join('.') ?? 'version'}`);
  if (!hasSoundRuns(parsed.data)) throw new Error(t`it is damaged: its runs do not match their test data`);
  return parsed.data;
}

function hasSoundRuns({ runs, testSets }: Project): boolean {
  const within = (values: Int32Array, names: string[]) =>
    values.every((value) => value >= 0 && value < names.length);
  const isSound = ({ words, gold, labels, sequenceStarts: starts }: Project['testSets'][number]) =>
    within(gold, labels) &&
    words.split('\n').length === gold.length &&
    starts[0] === 0 &&
    starts.at(-1) === gold.length &&
    starts.every((start, s) => s === 0 || start > starts[s - 1]);
  return (
    testSets.every(isSound) &&
    runs.every(
      ({ tested }) =>
        !tested ||
        (within(tested.predicted, tested.labels) &&
          testSets.find(({ id }) => id === tested.testSetId)?.gold.length === tested.predicted.length),
    )
  );
}
