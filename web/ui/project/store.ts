import { Text } from '@codemirror/state';
import { create } from 'zustand';
import type { Reading } from '../../engine/data/formats/format';
import { linesOf } from '../../engine/features/syntax';
import { DEFAULT_SETTINGS, penaltyOfCost, type Settings } from '../../engine/training/settings';
import { breathe } from '../../worker/breathe';
import type { DataInputs, Inputs } from '../../worker/protocol';
import type { Options, Project } from './schema';

export type TextName = 'data' | 'test' | 'template';

/** What a run is made from. The texts are CodeMirror's ropes, so that a keystroke never copies a large corpus. */
export interface Sources extends Record<TextName, Text> {
  options: Options;
  reading: Reading;
}

export const DEFAULT_OPTIONS: Options = {
  ...DEFAULT_SETTINGS,
  penalty: 'l2',
  cost: 1,
  l1: 0.5,
  l2: 0.05,
  split: 0,
};

export const ropeOf = (text: string): Text => Text.of(linesOf(text));

const strings = new WeakMap<Text, string>();

// About 10,000 rows, which take a few milliseconds.
const SLICE_CHARACTERS = 150_000;

/** The same as ropeOf, but a large text is read in slices, so that the page keeps answering. */
export async function readRope(text: string): Promise<Text> {
  let rope = Text.empty;
  for (let start = 0, end; start < text.length; start = end) {
    end = text.indexOf('\n', start + SLICE_CHARACTERS) + 1 || text.length;
    rope = rope.append(ropeOf(text.slice(start, end)));
    if (text.length > SLICE_CHARACTERS) await breathe();
  }
  if (!text.includes('\r')) strings.set(rope, text);
  return rope;
}

/** Those sources that a project gives, with its texts as ropes. */
export async function ropesOf({
  data,
  test,
  template,
  options,
  reading,
}: Partial<Project>): Promise<Partial<Sources>> {
  const sources: Record<string, unknown> = {};
  for (const [name, part] of Object.entries({ data, test, template, options, reading }))
    if (part !== undefined) sources[name] = typeof part === 'string' ? await readRope(part) : part;
  return sources;
}

function remembered(text: Text, read: () => string): string {
  return strings.get(text) ?? strings.set(text, read()).get(text)!;
}

/** The same as toString, but after an edit only the changed branches of the rope are read again. */
export const stringOf = (text: Text): string =>
  remembered(
    text,
    () =>
      text.children?.map((branch) => remembered(branch, () => branch.toString())).join('\n') ??
      text.toString(),
  );

export const useProject = create<Sources>(() => ({
  data: Text.empty,
  test: Text.empty,
  template: Text.empty,
  options: DEFAULT_OPTIONS,
  reading: {},
}));

export const sameData = (a: Sources, b?: Sources): boolean =>
  a.data === b?.data &&
  a.test === b.test &&
  a.reading === b.reading &&
  a.options.split === b.options.split &&
  a.options.seed === b.options.seed;

export const sameSources = (a: Sources, b?: Sources): boolean =>
  sameData(a, b) && a.template === b?.template && a.options === b.options;

export function setOptions(change: Partial<Options>): void {
  useProject.setState(({ options }) => ({ options: { ...options, ...change } }));
}

/** Throws an InputError for an impossible cost. */
export function settingsOf({ penalty, cost, split: _, ...settings }: Options): Settings {
  return penalty === 'elastic' ? settings : { ...settings, ...penaltyOfCost(cost, penalty) };
}

export function dataInputsOf({ data, test, reading, options: { split, seed } }: Sources): DataInputs {
  return { data: stringOf(data), test: stringOf(test), reading, split, seed };
}

export function inputsOf(sources: Sources): Inputs {
  return {
    ...dataInputsOf(sources),
    template: sources.template.toString(),
    settings: settingsOf(sources.options),
  };
}
