// Makes a link to what is on screen, with as much of the model as is worth its length.
import { useApp } from '../app/store';
import { useExercise } from '../exercises/store';
import { useLattice } from '../lattice/store';
import { useLessons } from '../lessons/store';
import { useCurrent } from '../project/current';
import { type Sources, stringOf, useProject } from '../project/store';
import { useRun } from '../training/store';
import { captureScene, modelBytes } from './capture';
import { encodeLink, LINK_LIMITS } from './codec';
import { fileIdOf } from './file-id';
import type { Link } from './schema';
import { numbersOf } from './sentence';

/** A model of up to this many weights adds a few thousand characters, and always goes whole. */
const SMALL_MODEL = 1000;
const PANELS_OF_WHOLE_MODEL = ['Evaluate', 'Weights', 'Tag'];

/** What keeps the link's numbers the same: `retrained` and `lost` are for a model that does not fit. */
export type Holding = 'exercise' | 'model' | 'sentence' | 'retrained' | 'lost' | 'project';

export interface MadeLink {
  code: string;
  holding: Holding;
  /** Whether it holds data that has since been edited or removed, which the sender can no longer see. */
  hasEarlierData?: boolean;
}

const plain = ({ data, test, template, options, reading }: Sources) => ({
  data: data.toString(),
  test: test.toString(),
  template: template.toString(),
  options,
  reading,
});

/** Gives nothing if the texts are plainly too long, so that a large corpus is never copied. */
function sourcesOf(file?: string): Pick<Link, 'project' | 'earlier' | 'file' | 'fileId'> | undefined {
  const now = useProject.getState();
  const { model, sources = now } = useRun.getState();
  // A model that has taken none of the data has no need of it as it was.
  const then = model && model.sentences.train + model.sentences.test > 0 ? sources : now;
  const changed = (Object.keys(now) as (keyof Sources)[]).filter((part) => then[part] !== now[part]);
  const empty = useProject.getInitialState();
  const project = file ? { ...now, data: empty.data, test: empty.test } : now;
  const earlier = { ...empty, ...Object.fromEntries(changed.map((part) => [part, then[part]])) };
  const length = [project, earlier].reduce((sum, { data, test }) => sum + data.length + test.length, 0);
  if (length > LINK_LIMITS.unpackedBytes) return undefined;
  const before = plain(earlier);
  return {
    project: { name: useCurrent.getState().name, ...plain(project) },
    earlier: changed.length > 0 ? Object.fromEntries(changed.map((part) => [part, before[part]])) : undefined,
    file,
    fileId: file && fileIdOf({ data: stringOf(now.data), test: stringOf(now.test) }),
  };
}

function lessonOf(): Link['lesson'] {
  const { open, lesson, step } = useLessons.getState();
  return open && lesson && !lesson.startsWith('file:') ? { id: lesson, step } : undefined;
}

/** `file` is the address of a project file with the data. Gives nothing if the project does not fit. */
export async function makeLink(file?: string): Promise<MadeLink | undefined> {
  const { panel } = useApp.getState();
  const lesson = lessonOf();
  const exercise = panel === 'Exercises' ? useExercise.getState() : undefined;
  if (exercise && !lesson) return { code: encodeLink({ exercise })!, holding: 'exercise' };

  const sources = sourcesOf(file);
  if (!sources) return undefined;
  const { model } = useRun.getState();
  const { sentence } = useLattice.getState();
  const scene = await captureScene();
  const withSentence = sentence && { ...scene, ...numbersOf(sentence) };
  const hasEarlierData = Boolean(sources.earlier?.data || sources.earlier?.test);
  const attempt = (holding: Holding, more: Partial<Link> = {}) => {
    const code = encodeLink({ ...sources, scene, lesson, exercise, ...more });
    return code === undefined ? undefined : { code, holding, hasEarlierData };
  };
  if (!model) return attempt('project');

  const needsWhole = scene.opened || PANELS_OF_WHOLE_MODEL.includes(panel);
  const mostWeights = needsWhole ? LINK_LIMITS.unpackedBytes / 4 : SMALL_MODEL;
  const whole =
    model.weightCount <= mostWeights &&
    attempt('model', {
      model: await modelBytes(),
      scene: scene.iteration === undefined ? scene : withSentence,
    });
  if (whole) return whole;
  if (scene.opened) return attempt('lost', { scene: { ...scene, edits: [] } });
  return (withSentence && attempt('sentence', { scene: withSentence })) ?? attempt('retrained');
}
