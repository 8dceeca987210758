import { describeProblem } from '../../engine/errors';
import { t } from '../../engine/language';
import type { Part } from '../../worker/protocol';
import { notify } from '../app/store';
import { ask } from '../app/worker';
import { download } from '../common/files';
import { useLattice } from '../lattice/store';
import { useRun } from '../training/store';

export async function saveTagged(what: Part | { raw: string }, verbosity: number): Promise<void> {
  const { id } = useRun.getState().model!;
  const outcome = await ask(async (session) => session.tag(id, useLattice.getState().edits, what, verbosity));
  if (outcome?.problem) notify(t`Not tagged: ${describeProblem(outcome.problem)}.`);
  else if (outcome) download('tagged.txt', outcome.value);
}
