import { fingerprint } from '../../engine/data/strings';
import { linesOf } from '../../engine/features/syntax';
import type { Project } from '../project/schema';

/** Tells whether a project file still has the data that a link was made with. Links hold it, so it never changes. */
export const fileIdOf = ({ data, test }: Pick<Project, 'data' | 'test'>): string =>
  [data, test].map((text) => fingerprint(linesOf(text).join('\n'))).join();
