import { SegmentedControl } from '@mantine/core';
import { memo } from 'react';
import { useShallow } from 'zustand/react/shallow';
import { t } from '../../engine/language';
import { setView, useLattice } from './store';
import { type Scale, scalesOf, type View, views } from './views';

const WIDEST_BEAM = 20;
const viewChoices = () => Object.entries(views()).map(([value, { name }]) => ({ value, label: name }));
const scaleChoices = () => [
  { value: 'log', label: t`Log` },
  { value: 'raw', label: t`Raw` },
  { value: 'normalised', label: t`Normalised` },
];

export const ViewBar = memo(function ViewBar() {
  const { view, scales, beamWidth } = useLattice(
    useShallow(({ view, scales, beamWidth }) => ({ view, scales, beamWidth })),
  );
  return (
    <div className="toolbar view-bar">
      <SegmentedControl
        aria-label={t`View`}
        data-control="view"
        color="pine"
        data={viewChoices()}
        value={view}
        onChange={(value) => setView(value as View)}
      />
      <span className="spacer" />
      {view === 'beam' && (
        <label className="inline" data-control="beam-width">
          {t`Width ${beamWidth}`}
          <input
            type="range"
            aria-label={t`Beam width`}
            min={1}
            max={WIDEST_BEAM}
            value={beamWidth}
            onChange={({ target }) => useLattice.setState({ beamWidth: target.valueAsNumber })}
          />
        </label>
      )}
      {view !== 'gradient' && (
        <SegmentedControl
          aria-label={t`Scale`}
          data-control="scale"
          data={scaleChoices()}
          value={scales[view] ?? scalesOf(view)[0]}
          onChange={(scale) => useLattice.setState({ scales: { ...scales, [view]: scale as Scale } })}
        />
      )}
    </div>
  );
});
