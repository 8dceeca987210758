import { useMemo } from 'react';
import { t } from '../../engine/language';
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

const outcomes = (): Partial<Record<StopReason, string>> => ({
  diverged: t`diverged`,
  oscillating: t`oscillating`,
  slowed: t`too slow to go on`,
  precision: t`at the limit of precision`,
  iterations: t`after 5,000 iterations`,
});

const axisName = (measure: 'passes' | 'seconds') =>
  measure === 'passes' ? t`passes over the data (gradient evaluations)` : t`seconds`;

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
          x: Math.log10(Math.max(measure === 'passes' ? 1 : 1e-4, point[measure])),
          y: above(point.objective),
        })),
      }));
      const [low, high] = [
        Math.floor(Math.min(...series.map(({ points }) => points[0].x))),
        Math.max(...series.map(({ points }) => points.at(-1)!.x)),
      ];
      return {
        measure,
        series,
        xRange: [low, Math.max(low + 1, high)] as [number, number],
        xTicks: Array.from({ length: Math.floor(high) - low + 1 }, (_, k) => low + k),
        formatX: (log: number) => compact(10 ** log),
      };
    };
    return {
      distance: above,
      charts: curves.length > 0 ? [chartBy('passes'), chartBy('seconds')] : [],
    };
  }, [entrants, results]);

  return (
    <>
      <Pane title={t`Distance from the optimum, as a share of it`} grow={1.25}>
        {charts.map(({ measure, ...chart }) => (
          <figure key={measure} className="race-chart" aria-label={t`By ${axisName(measure)}`}>
            <div>
              <LineChart {...chart} yScale="decades" />
            </div>
            <figcaption className="muted">{capitalised(axisName(measure))}</figcaption>
          </figure>
        ))}
      </Pane>
      <Pane title={t`To within 1%`}>
        <table className="table" aria-label={t`Race`} data-control="race">
          <thead>
            <tr>
              <th>{t`Optimiser`}</th>
              <th>{t`Passes`}</th>
              <th>{t`Time`}</th>
              <th>{t`Distance at the end`}</th>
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
                          {result.stop ? outcomes()[result.stop] : t`after ${RACE_SECONDS} s`}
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
          {t`The optimum is the lowest objective that any of them reached, so Fastest always runs. Both axes are logarithmic.`}
        </p>
      </Pane>
    </>
  );
}
