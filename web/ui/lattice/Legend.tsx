import { memo, type MouseEvent, type ReactNode } from 'react';
import { t, tx } from '../../engine/language';
import { counted } from '../../engine/wording';
import { LineSample } from '../common/LineSample';
import { undoEdit } from './edits';
import { travelTo } from './follow';
import { PATH_STYLES, pathName, type Picture } from './picture';
import { FEW_LABELS } from './rows';
import { type Overlay, useLattice } from './store';
import { views } from './views';

export function PathToggles() {
  const overlays = useLattice((state) => state.overlays);
  return (Object.keys(overlays) as Overlay[]).map((kind) => (
    <label key={kind} className="inline path-toggle" data-control="path-toggles">
      <input
        type="checkbox"
        aria-label={t`${pathName(kind)} path`}
        checked={overlays[kind]}
        onChange={({ target }) => useLattice.setState({ overlays: { ...overlays, [kind]: target.checked } })}
      />
      <LineSample {...PATH_STYLES[kind]} />
      {pathName(kind)}
      {kind === 'gold' && ' ★'}
    </label>
  ));
}

// These buttons go away once pressed, which would drop the focus to the top of the page.
function keepFocusNear({ target, currentTarget }: MouseEvent): void {
  if (target instanceof HTMLButtonElement)
    currentTarget
      .parentElement!.querySelector<HTMLElement>('.sheet [tabindex="0"]')
      ?.focus({ preventScroll: true });
}

/** Says what the numbers are, and every way in which the picture is not simply the model as trained. */
export const Legend = memo(function Legend({
  picture: { readings, view, rows, analysis, scale, ignoresConditions },
}: {
  picture: Picture;
}) {
  const editCount = useLattice(({ edits }) => edits.size);
  const canUndo = useLattice(({ undoStack }) => undoStack.length > 0);
  const { iteration, completed } = analysis.sentence;
  const overflows =
    scale === 'raw' &&
    [0, analysis.length - 1].some((i) =>
      analysis.labels.some((_, label) => readings.node(i, label).overflows),
    );
  return (
    <div className="legend" data-control="legend" onClick={keepFocusNear}>
      <span>
        {tx<ReactNode>`${(<b key="nodes">{t`Nodes:`}</b>)} ${readings.quantity}. ${(<b key="lines">{t`Lines:`}</b>)} ${views()[view].edges}.`}
      </span>
      {analysis.labelCount > FEW_LABELS && (
        <button
          className="link"
          onClick={() => useLattice.setState({ allLabels: rows.isRanked, step: undefined, playing: false })}
        >
          {rows.isRanked ? t`Show all ${analysis.labelCount} labels` : t`Show the likeliest labels`}
        </button>
      )}
      {completed > 0 && (
        <span className="flag">{t`Other columns copied from training, or left unknown`}</span>
      )}
      {overflows && (
        <span className="flag">{t`Underlined values would not fit a 64-bit float: hence logs`}</span>
      )}
      {iteration !== undefined && (
        <span className="flag">
          {t`At iteration ${iteration}`}{' '}
          <button className="link" onClick={() => travelTo()}>
            {t`Latest`}
          </button>
        </span>
      )}
      {editCount > 0 && (
        <span className="flag">
          {t`${counted(editCount, 'weight')} edited`}{' '}
          {canUndo && (
            <button className="link" onClick={undoEdit}>
              {t`Undo`}
            </button>
          )}
        </span>
      )}
      {ignoresConditions && <span className="flag">{t`Pins and bans play no part in the gradient`}</span>}
      {analysis.free !== analysis && (
        <span className="flag">
          {t`Conditional`}{' '}
          <button className="link" onClick={() => useLattice.setState({ constraints: [], legalOnly: false })}>
            {t`Lift`}
          </button>
        </span>
      )}
    </div>
  );
});
