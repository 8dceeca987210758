import { useMemo } from 'react';
import type { StopReason } from '../../engine/training/optimiser';
import { ALGORITHM_NAMES } from '../../engine/training/settings';
import { grouped } from '../../engine/wording';
import { Pane } from '../common/Board';
import { LineSample } from '../common/LineSample';
import { LineChart } from '../common/LineChart';
import { capitalised, compact, duration, short } from '../common/numbers';
import { NoResult } from './NoResult';
import { RACE_SECONDS, RACE_TOLERANCE, useCompare } from './store';
import { OPTIMISER_STYLES } from './styles';

const WITHIN = 0.01;

const OUTCOMES: Partial<Record<StopReason, string>> = {
  diverged: 'diverged',
  oscillating: 'oscillating',
  slowed: 'too slow to go on',
  precision: 'at the limit of precision',
  iterations: 'after 5,000 iterations',
};

const written = (distance: number) => `${distance > RACE_TOLERANCE ? '' : '≤ '}${short(distance, 3, 2)}`;

export function Race() {
  const { entrants, results, isRunning } = useCompare(({ race }) => race!);
  const { distance, charts } = useMemo(() => {
    const curves = entrants.flatMap((algorithm) =>
      typeof results[algorithm] === 'object' ? [{ algorithm, ...results[algorithm] }] : [],
    );
    const optimum = curves
      .flatMap(({ points }) => points)
      .reduce((lowest, { objective }) => Math.min(lowest, objective), Infinity);
    const above = (objective: number) => Math.max(RACE_TOLERANCE, objective / optimum - 1);
    const chartBy = (measure: 'passes' | 'seconds') => {
      const series = curves.map(({ algorithm, points }) => ({
        name: ALGORITHM_NAMES[algorithm],
        ...OPTIMISER_STYLES[algorithm]!,
        points: points.map((point) => ({
          x: Math.log10(Math.max(1e-4, point[measure])),
          y: above(point.objective),
        })),
      }));
      const [low, high] = [
        Math.floor(Math.min(...series.map(({ points }) => points[0].x))),
        Math.max(...series.map(({ points }) => points.at(-1)!.x)),
      ];
      return {
        series,
        xRange: [low, Math.max(low + 1, high)] as [number, number],
        xTicks: Array.from({ length: Math.floor(high) - low + 1 }, (_, k) => low + k),
        formatX: (log: number) => compact(10 ** log),
      };
    };
    return {
      distance: above,
      charts:
        curves.length > 0
          ? { 'passes over the data (gradient evaluations)': chartBy('passes'), seconds: chartBy('seconds') }
          : {},
    };
  }, [entrants, results]);

  return (
    <>
      <Pane title="Distance from the optimum, as a share of it" grow={1.25}>
        {Object.entries(charts).map(([name, chart]) => (
          <figure key={name} className="race-chart" aria-label={`By ${name}`}>
            <div>
              <LineChart {...chart} yScale="decades" />
            </div>
            <figcaption className="muted">{capitalised(name)}</figcaption>
          </figure>
        ))}
      </Pane>
      <Pane title="To within 1%">
        <table className="table" aria-label="Race" data-control="race">
          <thead>
            <tr>
              <th>Optimiser</th>
              <th>Passes</th>
              <th>Time</th>
              <th>Distance at the end</th>
            </tr>
          </thead>
          <tbody>
            {entrants.map((algorithm) => {
              const result = results[algorithm];
              const reached =
                typeof result === 'object'
                  ? result.points.find(({ objective }) => distance(objective) <= WITHIN)
                  : undefined;
              return (
                <tr key={algorithm}>
                  <th scope="row" style={{ whiteSpace: 'nowrap' }}>
                    <LineSample {...OPTIMISER_STYLES[algorithm]!} /> {ALGORITHM_NAMES[algorithm]}
                  </th>
                  {typeof result === 'object' ? (
                    <>
                      <td>{reached ? grouped(reached.passes) : '–'}</td>
                      <td>{reached ? duration(reached.seconds) : '–'}</td>
                      <td>
                        {written(distance(result.points.at(-1)!.objective))}
                        <br />
                        <small className="muted">
                          {result.stop ? OUTCOMES[result.stop] : `after ${RACE_SECONDS} s`}
                        </small>
                      </td>
                    </>
                  ) : (
                    <NoResult columns={3} refusal={result} isRunning={isRunning} />
                  )}
                </tr>
              );
            })}
          </tbody>
        </table>
        <p className="muted">
          The optimum is the lowest objective that any of them reached, so Fastest always runs. Both axes are
          logarithmic.
        </p>
      </Pane>
    </>
  );
}
