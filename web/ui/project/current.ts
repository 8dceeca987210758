import { create } from 'zustand';
import type { TestSet } from '../../engine/metrics/compare';
import type { Project, SavedRun } from './schema';
import { stringOf, useProject } from './store';

/** What the open project has beside its sources. */
export interface Current {
  id: string;
  name: string;
  /** The example that it was made from, until it is edited. */
  example?: string;
  /** Oldest first. */
  runs: SavedRun[];
  testSets: TestSet[];
  /** Counts the projects opened in this tab. */
  opened: number;
  /** Where a project that is only being shown came from. Nothing is stored while this is set. */
  visit?: 'lesson' | 'link';
  /** The user's own project, which was open before a visit. Empty if there was none. */
  home?: string;
  /** Why the project is not in the browser's store. */
  saveFault?: string;
}

export const useCurrent = create<Current>(() => ({ id: '', name: '', runs: [], testSets: [], opened: 0 }));

/** Sorts by time. randomUUID needs HTTPS, which a classroom's server may lack. */
export const newId = (): string =>
  `${Date.now().toString(36)}-${crypto.getRandomValues(new Uint32Array(1))[0].toString(36)}`;

export function currentProject(): Project {
  const { data, test, template, options, reading } = useProject.getState();
  const { name, runs, testSets } = useCurrent.getState();
  return {
    name,
    data: stringOf(data),
    test: stringOf(test),
    template: template.toString(),
    options,
    reading,
    runs,
    testSets,
  };
}
