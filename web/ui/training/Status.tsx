import { attempt } from '../../engine/errors';
import { describeStop } from '../../engine/training/optimiser';
import { mismatchOf, MODEL_NAMES } from '../../engine/training/settings';
import { counted } from '../../engine/wording';
import { capitalised, duration } from '../common/numbers';
import { sameSources, settingsOf, useProject } from '../project/store';
import { useRun } from './store';

type Run = ReturnType<typeof useRun.getState>;

function describeRun({ preparing, model, fileName, points, state, stop, sources }: Run): string {
  if (preparing) return `${preparing}…`;
  if (!model) return 'No model yet. Press Train.';
  const size = counted(model.weightCount, 'weight');
  if (model.origin === 'opened')
    return `Opened ${fileName}: ${model.kind === 'crf' ? '' : `${MODEL_NAMES[model.kind]}, `}${size}, ${counted(model.labels.length, 'label')}.`;
  const latest = points.at(-1);
  if (!latest) return stop ? `Cancelled at the start: ${size}, all zero.` : `Starting with ${size}…`;
  const figures = `Iteration ${latest.iteration}, objective ${latest.objective.toPrecision(7)} · ${size} · ${duration(latest.seconds)}`;
  if (stop && state === 'stopped')
    return `${figures} · Stopped: ${describeStop(stop, sources!.options.tolerance)}.`;
  return `${figures} · ${state === 'paused' ? 'Paused' : `Running ${latest.optimiser}…`}`;
}

export function Status() {
  const run = useRun();
  const isStale = useProject(
    (sources) => run.model?.origin === 'trained' && !sameSources(sources, run.sources),
  );
  const mismatch = useProject(({ options }) => attempt(() => mismatchOf(settingsOf(options))).value);
  return (
    <div className="status" data-control="status">
      <p role="status">
        {mismatch ? (
          <span className="stale" style={{ whiteSpace: 'normal' }}>
            {capitalised(mismatch)}.
          </span>
        ) : (
          describeRun(run)
        )}
      </p>
      {isStale && !run.preparing && !mismatch && <span className="stale">Changed since this run</span>}
      {run.preparing ? (
        <progress aria-label="Preparing" />
      ) : (
        run.state === 'running' && <progress aria-label="This iteration" value={run.progress} />
      )}
    </div>
  );
}
