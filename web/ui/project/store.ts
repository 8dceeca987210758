import { Text } from '@codemirror/state';
import { create } from 'zustand';
import type { Reading } from '../../engine/data/formats/format';
import { linesOf } from '../../engine/features/syntax';
import { DEFAULT_SETTINGS, penaltyOfCost, type Settings } from '../../engine/training/settings';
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

/** Those sources that a project gives, with its texts as ropes. */
export function ropesOf({ data, test, template, options, reading }: Partial<Project>): Partial<Sources> {
  const given = Object.entries({ data, test, template, options, reading }).filter(
    ([, part]) => part !== undefined,
  );
  return Object.fromEntries(
    given.map(([name, part]) => [name, typeof part === 'string' ? ropeOf(part) : part]),
  );
}

const strings = new WeakMap<Text, string>();

/** The same as toString, but after an edit only the changed branches of the rope are read again. */
export function stringOf(text: Text): string {
  const branchText = (branch: Text) =>
    strings.get(branch) ?? strings.set(branch, branch.toString()).get(branch)!;
  return text.children ? text.children.map(branchText).join('\n') : text.toString();
}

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
