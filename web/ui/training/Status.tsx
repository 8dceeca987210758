import type { ReactNode } from 'react';
import { attempt } from '../../engine/errors';
import { t } from '../../engine/language';
import { describeStop } from '../../engine/training/optimiser';
import { mismatchOf, MODEL_NAMES } from '../../engine/training/settings';
import { counted } from '../../engine/wording';
import type { ModelInfo } from '../../worker/protocol';
import { asSentence, duration } from '../common/numbers';
import { phrases } from '../common/words';
import { sameSources, settingsOf, useProject } from '../project/store';
import { useRun } from './store';

type Run = ReturnType<typeof useRun.getState>;

/** The others are abbreviations or people's names. */
const optimiserName = (name: string) =>
  ({ 'dual ascent': t`dual ascent`, 'gradient descent': t`gradient descent`, counting: t`counting` })[name] ??
  name;

const notesOn = ({ threads = 1, isWarm }: ModelInfo) => [
  ...(threads > 1 ? [t`${threads} threads`] : []),
  ...(isWarm ? [t`from the last run's weights`] : []),
];

function describeRun({ preparing, model, fileName, points, state, stop, sources }: Run): string {
  if (preparing) return `${preparing}…`;
  if (!model) return t`No model yet. Press Train.`;
  const size = counted(model.weightCount, 'weight');
  if (model.origin === 'opened')
    return t`Opened ${fileName!}: ${phrases(model.kind !== 'crf' && MODEL_NAMES[model.kind], size, counted(model.labels.length, 'label'))}.`;
  const latest = points.at(-1);
  if (!latest) return stop ? t`Cancelled at the start: ${size}, all zero.` : t`Starting with ${size}…`;
  const figures = [
    t`Iteration ${latest.iteration}, objective ${latest.objective.toPrecision(7)} · ${size} · ${duration(latest.seconds)}`,
    ...notesOn(model),
  ].join(' · ');
  if (stop && state === 'stopped')
    return t`${figures} · Stopped: ${describeStop(stop, sources!.options.tolerance)}.`;
  return `${figures} · ${state === 'paused' ? t`Paused` : t`Running ${optimiserName(latest.optimiser)}…`}`;
}

export function Status({ children }: { children: ReactNode }) {
  const run = useRun();
  const isStale = useProject(
    (sources) => run.model?.origin === 'trained' && !sameSources(sources, run.sources),
  );
  const mismatch = useProject(({ options }) => attempt(() => mismatchOf(settingsOf(options))).value);
  return (
    <div className="status" data-control="status">
      <p
        role="status"
        title={run.model?.isWarm ? t`Press Train again to start from zero weights` : undefined}
      >
        {mismatch ? (
          <span className="stale" style={{ whiteSpace: 'normal' }}>
            {asSentence(mismatch)}
          </span>
        ) : (
          describeRun(run)
        )}
      </p>
      {isStale && !run.preparing && !mismatch && <span className="stale">{t`Changed since this run`}</span>}
      {run.preparing ? (
        <progress aria-label={t`Preparing`} />
      ) : (
        run.state === 'running' && <progress aria-label={t`This iteration`} value={run.progress} />
      )}
      {children}
    </div>
  );
}
