import { notify } from '../app/store';
import { chooseSentence } from '../lattice/follow';
import { useLattice } from '../lattice/store';
import { checkNow, useChecks } from '../project/checks';
import { sameSources, useProject } from '../project/store';
import { train } from '../training/actions';
import { useRun } from '../training/store';

/** The workers' messages are kept as text, so after a change of language they are asked for again. */
export async function rewordMessages(): Promise<void> {
  notify();
  chooseSentence(useLattice.getState().choice);
  const { problem, asked } = useRun.getState();
  // The same request is refused for the same reason, and the model stays.
  if (problem && sameSources(useProject.getState(), asked)) void train();
  // A check that is under way ends in the old language.
  await checkNow();
  useChecks.setState({ sources: undefined });
  await checkNow();
}
