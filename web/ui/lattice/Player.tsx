import { ActionIcon, NativeSelect } from '@mantine/core';
import {
  IconPlayerPause,
  IconPlayerPlay,
  IconPlayerSkipBack,
  IconPlayerSkipForward,
  IconPlayerTrackNext,
} from '@tabler/icons-react';
import { memo } from 'react';
import { useShallow } from 'zustand/react/shallow';
import { IconButton } from '../common/IconButton';
import type { Analysis } from './analysis';
import { captionOf } from './explain/caption';
import type { Picture } from './picture';
import { pauseOrPlay, stepBy, usePlayback } from './playback';
import { useLattice } from './store';

const UNITS = [
  { value: 'cell', label: 'By cell' },
  { value: 'column', label: 'By column' },
];

export const Player = memo(function Player({ picture, given }: { picture: Picture; given: Analysis }) {
  const { timeline, step } = picture;
  const { view, playing, byColumn, rate } = useLattice(
    useShallow(({ view, playing, byColumn, rate }) => ({ view, playing, byColumn, rate })),
  );
  usePlayback(timeline);
  const caption =
    view === 'gradient' && given.withoutGradient
      ? `${given.withoutGradient} These are the marginals.`
      : captionOf(picture, given, byColumn, rate);
  return (
    <div className="player toolbar" data-control="player">
      {timeline.last > 0 && (
        <>
          <ActionIcon.Group>
            <IconButton label="Back one" icon={IconPlayerSkipBack} onClick={() => stepBy(timeline, -1)} />
            <IconButton
              label={playing ? 'Hold' : 'Play'}
              icon={playing ? IconPlayerPause : IconPlayerPlay}
              onClick={() => pauseOrPlay(timeline)}
            />
            <IconButton
              label="Forward one"
              icon={IconPlayerSkipForward}
              onClick={() => stepBy(timeline, 1)}
            />
            <IconButton
              label="Show the whole result"
              icon={IconPlayerTrackNext}
              disabled={step === undefined}
              onClick={() => useLattice.setState({ step: undefined, playing: false })}
            />
          </ActionIcon.Group>
          <input
            type="range"
            aria-label="Place in the animation"
            max={timeline.last}
            value={step ?? timeline.rest}
            onChange={({ target }) => useLattice.setState({ step: target.valueAsNumber, playing: false })}
          />
          {view !== 'gradient' && (
            <NativeSelect
              aria-label="Size of a move"
              data={UNITS}
              value={byColumn ? 'column' : 'cell'}
              onChange={({ target }) => useLattice.setState({ byColumn: target.value === 'column' })}
            />
          )}
        </>
      )}
      <p className="caption" data-control="caption" aria-live={step === undefined ? 'off' : 'polite'}>
        {caption}
      </p>
    </div>
  );
});
