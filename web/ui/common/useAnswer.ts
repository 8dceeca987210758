import type { Remote } from 'comlink';
import { useEffect, useState } from 'react';
import type { Outcome, Problem } from '../../engine/errors';
import type { WeightEdits } from '../../engine/model/model';
import type { Session } from '../../worker/session';
import { ask } from '../app/worker';
import { useLattice } from '../lattice/store';
import { useRun } from '../training/store';

export type Question<Value> = (
  session: Remote<Session>,
  modelId: number,
  edits: WeightEdits,
) => Promise<Outcome<Value> | undefined>;

/**
 * The worker's answer about the model, asked again when the model, its edits or the question change. It waits
 * while a run is going at full speed. The last answer stays meanwhile, so that a panel does not flicker.
 */
export function useAnswer<Value>(question: Question<Value> | undefined): {
  value?: Value;
  problem?: Problem;
  isStale: boolean;
} {
  const modelId = useRun(({ model }) => model?.id);
  const iteration = useRun(({ state, slow, points }) =>
    state === 'running' && !slow ? undefined : points.length,
  );
  const edits = useLattice((state) => state.edits);
  const [answer, setAnswer] = useState<{ outcome: Outcome<Value>; to: unknown[] }>();
  useEffect(() => {
    if (!question || modelId === undefined || iteration === undefined) return undefined;
    let isWanted = true;
    void ask((session) => question(session, modelId, edits)).then((outcome) => {
      if (isWanted && outcome) setAnswer({ outcome, to: [question, modelId, iteration, edits] });
    });
    return () => void (isWanted = false);
  }, [question, modelId, iteration, edits]);
  const isStale = ![question, modelId, iteration, edits].every((part, k) => part === answer?.to[k]);
  return { ...(question && answer?.outcome), isStale };
}
