import { Text } from '@codemirror/state';
import { create } from 'zustand';
import { DEFAULT_SETTINGS, penaltyOfCost, type Settings } from '../../engine/training/settings';
import type { Inputs } from '../../worker/protocol';

export type TextName = 'data' | 'test' | 'template';

/** The settings as the form holds them. `cost` serves L1 and L2 alone; `l1` and `l2` the elastic net. */
export interface Options extends Settings {
  penalty: 'l2' | 'l1' | 'elastic';
  cost: number;
  split: number;
}

/** The texts are CodeMirror's ropes, so that a keystroke never copies a large corpus. */
interface ProjectState extends Record<TextName, Text> {
  options: Options;
}

export const DEFAULT_OPTIONS: Options = {
  ...DEFAULT_SETTINGS,
  penalty: 'l2',
  cost: 1,
  l1: 0.5,
  l2: 0.05,
  split: 0,
};

export const ropeOf = (text: string): Text => Text.of(text.split(/\r\n?|\n/));

export const useProject = create<ProjectState>(() => ({
  data: ropeOf('北 N B\n京 N E\n欢 V B\n迎 V M\n你 N E\n'),
  test: Text.empty,
  template: ropeOf(
    '# This character\nU01:%x[0,0]\n# Its part of speech\nU02:%x[0,1]\n\n# Neighbouring labels\nB\n',
  ),
  options: DEFAULT_OPTIONS,
}));

export function setOptions(change: Partial<Options>): void {
  useProject.setState(({ options }) => ({ options: { ...options, ...change } }));
}

/** Throws an InputError for an impossible cost. */
export function currentInputs(): Inputs {
  const { data, test, template, options } = useProject.getState();
  const { penalty, cost, split, ...settings } = options;
  return {
    data: data.toString(),
    test: test.toString(),
    template: template.toString(),
    settings: penalty === 'elastic' ? settings : { ...settings, ...penaltyOfCost(cost, penalty) },
    split,
  };
}
