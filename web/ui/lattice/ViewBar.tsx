import { SegmentedControl } from '@mantine/core';
import { memo } from 'react';
import { useShallow } from 'zustand/react/shallow';
import { capitalised } from '../common/numbers';
import { setView, useLattice } from './store';
import { type Scale, scalesOf, type View, VIEWS } from './views';

const WIDEST_BEAM = 20;
const VIEW_CHOICES = Object.entries(VIEWS).map(([value, { name }]) => ({ value, label: name }));
const SCALE_CHOICES = ['log', 'raw', 'normalised'].map((value) => ({ value, label: capitalised(value) }));

export const ViewBar = memo(function ViewBar() {
  const { view, scales, beamWidth } = useLattice(
    useShallow(({ view, scales, beamWidth }) => ({ view, scales, beamWidth })),
  );
  return (
    <div className="toolbar view-bar">
      <SegmentedControl
        aria-label="View"
        data-control="view"
        color="pine"
        data={VIEW_CHOICES}
        value={view}
        onChange={(value) => setView(value as View)}
      />
      <span className="spacer" />
      {view === 'beam' && (
        <label className="inline" data-control="beam-width">
          Width {beamWidth}
          <input
            type="range"
            aria-label="Beam width"
            min={1}
            max={WIDEST_BEAM}
            value={beamWidth}
            onChange={({ target }) => useLattice.setState({ beamWidth: target.valueAsNumber })}
          />
        </label>
      )}
      {view !== 'gradient' && (
        <SegmentedControl
          aria-label="Scale"
          data-control="scale"
          data={SCALE_CHOICES}
          value={scales[view] ?? scalesOf(view)[0]}
          onChange={(scale) => useLattice.setState({ scales: { ...scales, [view]: scale as Scale } })}
        />
      )}
    </div>
  );
});
