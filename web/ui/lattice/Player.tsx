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
import { t } from '../../engine/language';
import { IconButton } from '../common/IconButton';
import { sentences } from '../common/words';
import type { Analysis } from './analysis';
import { captionOf } from './explain/caption';
import type { Picture } from './picture';
import { pauseOrPlay, stepBy, usePlayback } from './playback';
import { useLattice } from './store';

const units = () => [
  { value: 'cell', label: t`By cell` },
  { value: 'column', label: t`By column` },
];

export const Player = memo(function Player({ picture, given }: { picture: Picture; given: Analysis }) {
  const { timeline, step } = picture;
  const { view, playing, byColumn, rate } = useLattice(
    useShallow(({ view, playing, byColumn, rate }) => ({ view, playing, byColumn, rate })),
  );
  usePlayback(timeline);
  const caption =
    view === 'gradient' && given.withoutGradient
      ? sentences(given.withoutGradient, t`These are the marginals.`)
      : captionOf(picture, given, byColumn, rate);
  return (
    <div className="player toolbar" data-control="player">
      {timeline.last > 0 && (
        <>
          <ActionIcon.Group>
            <IconButton label={t`Back one`} icon={IconPlayerSkipBack} onClick={() => stepBy(timeline, -1)} />
            <IconButton
              label={playing ? t`Hold` : t`Play`}
              icon={playing ? IconPlayerPause : IconPlayerPlay}
              onClick={() => pauseOrPlay(timeline)}
            />
            <IconButton
              label={t`Forward one`}
              icon={IconPlayerSkipForward}
              onClick={() => stepBy(timeline, 1)}
            />
            <IconButton
              label={t`Show the whole result`}
              icon={IconPlayerTrackNext}
              disabled={step === undefined}
              onClick={() => useLattice.setState({ step: undefined, playing: false })}
            />
          </ActionIcon.Group>
          <input
            type="range"
            aria-label={t`Place in the animation`}
            max={timeline.last}
            value={step ?? timeline.rest}
            onChange={({ target }) => useLattice.setState({ step: target.valueAsNumber, playing: false })}
          />
          {view !== 'gradient' && (
            <NativeSelect
              aria-label={t`Size of a move`}
              data={units()}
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
