import { useMemo, useState } from 'react';
import { t } from '../../engine/language';
import type { CurvePoint } from '../../worker/protocol';
import { BLUE, GREEN, ORANGE, VIOLET } from '../common/colours';
import { LineChart, PLOT_INSET } from '../common/LineChart';
import { LineSample } from '../common/LineSample';
import { percent, short } from '../common/numbers';
import { travelTo } from '../lattice/follow';
import { useLattice } from '../lattice/store';
import { useRun } from './store';
import { usePaced } from './usePaced';

interface Curve {
  title: string;
  isShare?: boolean;
  lines: { name: string; colour: string; dash?: string; of(point: CurvePoint): number | undefined }[];
}

const listCurves = (): Curve[] => [
  {
    title: t`Objective`,
    lines: [
      { name: t`total`, colour: GREEN, of: (point) => point.objective },
      { name: t`data`, colour: BLUE, dash: '5 3', of: (point) => point.loss },
      { name: t`penalty`, colour: ORANGE, dash: '2 2', of: (point) => point.objective - point.loss },
    ],
  },
  {
    title: t`Gradient`,
    lines: [{ name: t`norm`, colour: VIOLET, of: (point) => point.gradientNorm || undefined }],
  },
  {
    title: t`Accuracy`,
    isShare: true,
    lines: [
      { name: t`training`, colour: GREEN, of: (point) => point.trainAccuracy },
      { name: t`test`, colour: ORANGE, dash: '5 3', of: (point) => point.testAccuracy },
    ],
  },
];

function CurveFigure({
  curve: { title, lines, isShare },
  points,
  place,
}: {
  curve: Curve;
  points: CurvePoint[];
  place: number;
}) {
  const last = points.length - 1;
  const shown = useLattice(({ sentence, iteration }) =>
    iteration === undefined ? last : Math.min(last, sentence?.iteration ?? last),
  );
  const wanted = useLattice(({ iteration }) => iteration ?? last);
  const chart = useMemo(() => {
    const series = lines
      .map((line) => ({
        ...line,
        points: points
          .map((point) => ({ x: point.iteration, y: line.of(point)! }))
          .filter(({ y }) => y !== undefined),
      }))
      .filter((line) => line.points.length > 0);
    return { series, xRange: [0, Math.max(1, points.length - 1)] as [number, number] };
  }, [lines, points]);

  const drawn = usePaced(chart, 2 + place);

  if (chart.series.length === 0) return null;
  return (
    <figure className="curve" aria-label={title}>
      <figcaption>
        <b>{isShare && points[0].optimiser === 'Baum-Welch' ? t`Many-to-one` : title}</b>
        {chart.series.map(({ name, colour, dash, of }) => (
          <span key={name}>
            <LineSample colour={colour} dash={dash} />
            <span className="muted">{name}</span>{' '}
            {isShare ? percent(of(points[shown])!) : short(of(points[shown]) ?? NaN)}
          </span>
        ))}
      </figcaption>
      <div className="plot">
        {drawn.series.length > 0 && <LineChart {...drawn} yScale={isShare ? 'share' : 'auto'} />}
        <div className="scrubber" style={PLOT_INSET}>
          {shown < last && <i style={{ left: `${(100 * shown) / last}%` }} />}
          <input
            type="range"
            aria-label={t`Iteration shown, on the ${title.toLowerCase()} curve`}
            title={t`Drag to see the lattice at an earlier iteration`}
            max={last}
            value={wanted}
            onChange={({ target }) =>
              travelTo(target.valueAsNumber < last ? target.valueAsNumber : undefined)
            }
          />
        </div>
      </div>
    </figure>
  );
}

export default function Curves() {
  const latest = useRun((run) => run.points);
  const isStarting = useRun(({ state }) => state === 'running') && latest.length === 0;
  // The last run's curves stay until the new one has a point, so that a short run does not make them blink.
  const [points, setPoints] = useState(latest);
  if (!isStarting && points !== latest) setPoints(latest);
  const curves = useMemo(() => listCurves(), []);
  if (points.length === 0)
    return (
      <p className="empty">{t`The objective, its gradient and the accuracy are drawn here during a run.`}</p>
    );
  return curves.map((curve, place) => (
    <CurveFigure key={curve.title} curve={curve} points={points} place={place} />
  ));
}
