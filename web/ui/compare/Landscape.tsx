import { contours } from 'd3-contour';
import { type MouseEvent, useMemo } from 'react';
import { argmax, range } from '../../engine/arrays';
import { attempt } from '../../engine/errors';
import { descentPath, lossAt, penaltyAt, type Point } from '../../engine/experiments/landscape';
import { t } from '../../engine/language';
import { ALGORITHM_NAMES, DEFAULT_SETTINGS } from '../../engine/training/settings';
import { counted, withMinus } from '../../engine/wording';
import { Pane } from '../common/Board';
import { GREY } from '../common/colours';
import { LineSample } from '../common/LineSample';
import { NumberField } from '../common/NumberField';
import { asSentence, short } from '../common/numbers';
import { phrases } from '../common/words';
import { descentIn, type LandscapeSetup } from './descent';
import { useCompare } from './store';
import { OPTIMISER_STYLES } from './styles';

const [LOW, SIZE, CELLS, LEVELS] = [-2.5, 6, 120, 14];
const UNIT = CELLS / SIZE;
const TICKS = [-2, -1, 1, 2, 3];

// A grid value stands for the centre of its cell.
const GRID = range(CELLS * CELLS).map((k): Point => [
  LOW + ((k % CELLS) + 0.5) / UNIT,
  LOW + SIZE - (Math.floor(k / CELLS) + 0.5) / UNIT,
]);
const place = ([x, y]: Point) => [(x - LOW) * UNIT, (LOW + SIZE - y) * UNIT];

/** Outlines of the regions where the values are at most each level. */
function outlines(values: number[], levels: number[]): string[] {
  const negated = values.map((value) => -value);
  return levels.map((level) =>
    contours()
      .size([CELLS, CELLS])
      .contour(negated, -level)
      .coordinates.flat()
      .map((ring) => `M${ring.join('L')}Z`)
      .join(''),
  );
}

function Slider({ name, value, onChange }: { name: string; value: number; onChange(value: number): void }) {
  return (
    <label className="toolbar" data-control="landscape-penalty">
      <span style={{ width: '8.5em' }}>{t`${name}: ${value.toFixed(1)}`}</span>
      <input
        type="range"
        aria-label={name}
        className="spacer"
        max={4}
        step={0.1}
        value={value}
        onChange={({ target }) => onChange(target.valueAsNumber)}
      />
    </label>
  );
}

function describeDescent({ path, stop }: ReturnType<typeof descentIn>): string {
  const end = path.at(-1)!.map((weight) => short(weight, 3, 2));
  const outcome =
    stop === 'diverged' ? t`diverged` : stop === 'oscillating' ? t`oscillating` : t`to (${end.join(', ')})`;
  return phrases(counted(path.length - 1, 'iteration'), outcome);
}

export function Landscape() {
  const chosen = useCompare((state) => state.chosenOptimisers);
  const landscape = useCompare((state) => state.landscape);
  const { l1, l2, start, rate } = landscape;
  const change = (part: Partial<LandscapeSetup>) =>
    useCompare.setState({ landscape: { ...landscape, ...part } });

  const picture = useMemo(() => {
    const penalty = { l1, l2 };
    const values = GRID.map((w) => lossAt(w) + penaltyAt(w, penalty));
    const lowest = argmax(values.map((value) => -value));
    const optimum = descentPath({ ...DEFAULT_SETTINGS, ...penalty, tolerance: 1e-9 }, [0, 0]).path.at(-1)!;
    const budget = penaltyAt(optimum, penalty);
    return {
      optimum,
      rings: outlines(
        values,
        range(LEVELS).map((k) => values[lowest] + 0.25 * (k + 1) ** 2),
      ),
      penaltyShape:
        budget > 0
          ? outlines(
              GRID.map((w) => penaltyAt(w, penalty)),
              [budget],
            )[0]
          : undefined,
    };
  }, [l1, l2]);
  const runs = useMemo(
    () =>
      chosen.map((algorithm) => ({
        algorithm,
        ...attempt(() => descentIn(landscape, algorithm)),
      })),
    [chosen, landscape],
  );

  function moveStart({ currentTarget, clientX, clientY }: MouseEvent<SVGSVGElement>): void {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(currentTarget.getScreenCTM()!.inverse());
    const within = (value: number) => Number(Math.max(LOW, Math.min(LOW + SIZE, value)).toFixed(2));
    change({ start: [within(LOW + x / UNIT), within(LOW + SIZE - y / UNIT)] });
  }
  const [zeroX, zeroY] = place([0, 0]);
  const [bestX, bestY] = place(picture.optimum);

  return (
    <>
      <div className="pane landscape" data-control="landscape">
        <svg
          viewBox={`0 0 ${CELLS} ${CELLS}`}
          role="img"
          aria-label={t`Contours of the objective, with each optimiser's path`}
          fill="none"
          onClick={moveStart}
        >
          <svg width={CELLS} height={CELLS}>
            {picture.rings.map((d, k) => (
              <path key={k} d={d} stroke={GREY} strokeOpacity={0.6} fill={GREY} fillOpacity={0.025} />
            ))}
            <path d={`M0 ${zeroY}H${CELLS}M${zeroX} 0V${CELLS}`} stroke="var(--muted)" />
            <text x={CELLS - 6} y={zeroY + 4.5}>
              w₁
            </text>
            <text x={zeroX + 1.5} y={4.5}>
              w₂
            </text>
            {TICKS.map((tick) => (
              <g key={tick} className="ticks" textAnchor="middle">
                <text x={place([tick, 0])[0]} y={zeroY + 3.5}>
                  {withMinus(String(tick))}
                </text>
                <text x={zeroX - 2.5} y={place([0, tick])[1] + 1}>
                  {withMinus(String(tick))}
                </text>
              </g>
            ))}
            <path d={picture.penaltyShape} className="penalty-shape" />
            {runs.map(({ algorithm, value }) => {
              const { colour, dash } = OPTIMISER_STYLES[algorithm]!;
              return (
                value && (
                  <g key={algorithm} data-optimiser={algorithm}>
                    <polyline
                      points={value.path.map(place).join(' ')}
                      stroke={colour}
                      strokeDasharray={dash}
                      strokeWidth={2.5}
                    />
                    {value.path
                      .slice(0, 12)
                      .map(place)
                      .map(([x, y], k) => (
                        <circle key={k} cx={x} cy={y} r={0.9} fill={colour} />
                      ))}
                  </g>
                )
              );
            })}
            <text x={bestX} y={bestY + 1.8} textAnchor="middle" fontSize={6}>
              ★
            </text>
          </svg>
        </svg>
      </div>
      <Pane title={t`Two weights, and the way down`}>
        <p className="muted">
          {t`A CRF so small that its objective can be drawn. Click to move the start. The dashed outline is the penalty's contour through the optimum ★: a circle for L2, and for L1 a diamond, whose corners put a weight at exactly 0.`}
        </p>
        <Slider name={t`L2 penalty`} value={l2} onChange={(next) => change({ l2: next })} />
        <Slider name={t`L1 penalty`} value={l1} onChange={(next) => change({ l1: next })} />
        <div className="toolbar">
          {t`Start at`}{' '}
          {start.map((value, k) => (
            <NumberField
              key={k}
              aria-label={t`Start of w${k + 1}`}
              step={0.5}
              value={value}
              onChange={(next) => Math.abs(next) < 100 && change({ start: start.with(k, next) as Point })}
            />
          ))}
          <label className="inline" data-control="landscape-rate">
            {t`Descent's rate (0: line search)`}{' '}
            <NumberField
              min={0}
              step={0.05}
              value={rate}
              onChange={(next) => next >= 0 && change({ rate: next })}
            />
          </label>
        </div>
        <table className="table" aria-label={t`Paths in the landscape`} data-control="landscape-paths">
          <tbody>
            {runs.map(({ algorithm, value, problem }) => (
              <tr key={algorithm}>
                <th scope="row" style={{ whiteSpace: 'nowrap' }}>
                  <LineSample {...OPTIMISER_STYLES[algorithm]!} /> {ALGORITHM_NAMES[algorithm]}
                </th>
                <td className="text">{value ? describeDescent(value) : asSentence(problem.cause)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </Pane>
    </>
  );
}
