import type { Problem } from '../../engine/errors';
import { useRun } from '../training/store';
import { useChecks } from './checks';
import { sameSources, type TextName, useProject } from './store';

/** What is wrong in one text: why Train has just refused it, or else what the latest check found. */
export function useProblem(name: TextName): Problem | undefined {
  const asked = useRun((run) => run.asked);
  const isAsAsked = useProject((sources) => sameSources(sources, asked));
  const isEmpty = useProject((sources) => sources[name].length === 0);
  const refusal = useRun(({ problem }) => (isAsAsked && problem?.source === name ? problem : undefined));
  const { dataProblem, data, template } = useChecks();
  if (refusal || isEmpty) return refusal;
  if (name === 'template' && template?.faults[0]) return { ...template.faults[0], source: name };
  return [dataProblem, data?.testProblem, template?.problem].find((problem) => problem?.source === name);
}
