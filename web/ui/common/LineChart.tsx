import { memo } from 'react';
import { CartesianGrid, Line, LineChart as Chart, XAxis, YAxis } from 'recharts';
import { compact, percent } from './numbers';
import { useZoom } from './useZoom';

export interface Series {
  name: string;
  colour: string;
  dash?: string;
  points: { x: number; y: number }[];
}

interface Props {
  series: Series[];
  xRange: [number, number];
  /** `auto` is logarithmic when the values span more than a factor of 30. `share` is in percent. */
  yScale?: 'auto' | 'linear' | 'share' | 'decades';
  formatX?: (value: number) => string;
  xTicks?: number[];
}

const [LEFT, RIGHT] = [46, 14];

/** How far the plot is from the chart's left and right edges. */
export const PLOT_INSET = { left: `${LEFT / 16}rem`, right: `${RIGHT / 16}rem` };

const MOST_POINTS = 250;
const MOST_DOTS = 14;

/** A lesser series that starts near 0 is cut off, so that it cannot flatten the main one. */
function logAxis(values: number[], main: number[]) {
  const [low, high] = [Math.max(Math.min(...values), Math.min(...main) / 8), Math.max(...values)];
  if (!(high / low > 30)) return undefined;
  const rounded = (value: number, round: (x: number) => number) => {
    const power = 10 ** Math.floor(Math.log10(value));
    return round(value / power) * power;
  };
  const domain = [rounded(low, Math.floor), rounded(high, Math.ceil)];
  const middle = rounded(Math.sqrt(domain[0] * domain[1]), Math.round);
  return { scale: 'log' as const, allowDataOverflow: true, domain, ticks: [domain[0], middle, domain[1]] };
}

function decadeAxis(values: number[]) {
  const [low, high] = [
    Math.floor(Math.log10(Math.min(...values)) + 1e-9),
    Math.ceil(Math.log10(Math.max(...values))),
  ];
  const ticks = Array.from({ length: high - low + 1 }, (_, k) => 10 ** (low + k));
  return { scale: 'log' as const, domain: [ticks[0], 10 ** high], ticks };
}

function shareAxis(values: number[]) {
  const low = Math.min(0.9, Math.floor(10 * Math.min(...values)) / 10);
  return {
    domain: [low, 1],
    ticks: [low, (low + 1) / 2, 1],
    tickFormatter: (share: number) => percent(share, 0),
  };
}

export const LineChart = memo(function LineChart({
  series,
  xRange,
  yScale = 'auto',
  formatX,
  xTicks,
}: Props) {
  const zoom = useZoom();
  const tick = { fontSize: 11 * zoom, fill: 'var(--muted)' };
  const thinned = series.map(({ points }) => {
    const stride = Math.ceil(points.length / MOST_POINTS);
    return points.filter((_, k) => k % stride === 0 || k < 60 || k === points.length - 1);
  });
  const values = thinned.flatMap((points) => points.map(({ y }) => y));
  const log =
    yScale === 'auto'
      ? logAxis(
          values.filter((y) => y > 0),
          thinned[0].map(({ y }) => y),
        )
      : undefined;
  return (
    <Chart
      responsive
      width="100%"
      height="100%"
      margin={{ top: 6 * zoom, right: RIGHT * zoom, bottom: 0, left: 0 }}
      accessibilityLayer={false}
    >
      <CartesianGrid vertical={false} stroke="var(--line)" />
      <XAxis
        dataKey="x"
        type="number"
        domain={xRange}
        ticks={xTicks}
        allowDecimals={false}
        height={18 * zoom}
        tick={tick}
        tickSize={3}
        tickFormatter={formatX}
        stroke="var(--line)"
      />
      <YAxis
        dataKey="y"
        width={LEFT * zoom}
        tick={tick}
        tickCount={3}
        tickLine={false}
        axisLine={false}
        interval={0}
        tickSize={0}
        tickMargin={5}
        tickFormatter={compact}
        domain={yScale === 'auto' ? [0, 'auto'] : ['auto', 'auto']}
        {...log}
        {...(yScale === 'share' && shareAxis(values))}
        {...(yScale === 'decades' && decadeAxis(values))}
      />
      {series.map(({ name, colour, dash }, k) => (
        <Line
          key={name}
          name={name}
          data={log ? thinned[k].filter(({ y }) => y > 0) : thinned[k]}
          dataKey="y"
          stroke={colour}
          strokeWidth={2 * zoom}
          strokeDasharray={dash}
          dot={thinned[k].length <= MOST_DOTS && { r: 2, fill: colour, strokeDasharray: 'none' }}
          activeDot={false}
          isAnimationActive={false}
        />
      ))}
    </Chart>
  );
});
