import { Button } from '@mantine/core';
import { useReducedMotion } from '@mantine/hooks';
import { useEffect, useMemo, useState } from 'react';
import { range } from '../../../engine/arrays';
import { t } from '../../../engine/language';
import { samplePath } from '../../../engine/lattice/probability';
import { seededRandom } from '../../../engine/random';
import { counted } from '../../../engine/wording';
import { LabelChip } from '../../common/LabelChip';
import { short } from '../../common/numbers';
import type { Analysis } from '../analysis';
import { useLattice } from '../store';
import { positionOf } from '../target';

const MOST_LABELS = 6;
const MOST_SAMPLES = 100_000;
const [TICK_MS, CALM_TICK_MS] = [120, 1000];
const WORK_MS = 10;

class Sampler {
  readonly counts: Float64Array;
  total = 0;
  private readonly random = seededRandom(1);

  constructor(private readonly analysis: Analysis) {
    this.counts = new Float64Array(analysis.scores.node.length);
  }

  /** Draws up to `count` paths, as time allows, and shows the last. Returns the new total. */
  draw(count: number): number {
    const { scores, posterior, labelCount } = this.analysis;
    const deadline = performance.now() + WORK_MS;
    let pickedPath;
    do {
      pickedPath = samplePath(scores, posterior, this.random);
      pickedPath.forEach((label, i) => this.counts[i * labelCount + label]++);
    } while (++this.total < MOST_SAMPLES && --count > 0 && performance.now() < deadline);
    useLattice.setState({ pickedPath });
    return this.total;
  }
}

export function Samples({ analysis }: { analysis: Analysis }) {
  const { labels, labelCount, tokens, length, posterior } = analysis;
  const sampler = useMemo(() => new Sampler(analysis), [analysis]);
  const [drawn, setDrawn] = useState<{ sampler: Sampler; total: number }>();
  const [wantsMore, setWantsMore] = useState(false);
  const total = drawn?.sampler === sampler ? drawn.total : 0;
  const isDrawing = wantsMore && total < MOST_SAMPLES;
  const position = useLattice(({ selected }) => positionOf(selected, length));

  const isCalm = useReducedMotion();
  useEffect(() => {
    if (!isDrawing) return undefined;
    // Each batch is a tenth of all before it, so the first few can be followed and thousands soon come.
    // With reduced motion the path changes once a second, and each batch doubles the total.
    const timer = setInterval(
      () => setDrawn({ sampler, total: sampler.draw(Math.ceil(sampler.total / (isCalm ? 1 : 10))) }),
      isCalm ? CALM_TICK_MS : TICK_MS,
    );
    return () => clearInterval(timer);
  }, [isDrawing, isCalm, sampler]);
  useEffect(() => () => useLattice.setState({ pickedPath: undefined }), []);

  const sampled = (cell: number) => sampler.counts[cell] / total;
  const shown = range(labelCount)
    .toSorted((a, b) => analysis.marginal(position, b) - analysis.marginal(position, a))
    .slice(0, MOST_LABELS);
  return (
    <>
      <div className="toolbar">
        <Button onClick={() => setDrawn({ sampler, total: sampler.draw(1) })}>{t`Draw one`}</Button>
        <Button onClick={() => setWantsMore(!isDrawing)} disabled={total >= MOST_SAMPLES}>
          {isDrawing ? t`Enough` : t`Keep drawing`}
        </Button>
      </div>
      <p>
        {total === 0
          ? t`Draw paths at random, each as often as its probability. How often a node is visited converges on its marginal.`
          : t`After ${counted(total, 'path')}, no node is further than ${short(posterior.marginals.reduce((worst, exact, cell) => Math.max(worst, Math.abs(exact - sampled(cell))), 0))} from its marginal.`}
      </p>
      <table className="table" aria-label={t`Samples against marginals`}>
        <thead>
          <tr>
            <th colSpan={2}>{t`At ${tokens[position]}`}</th>
            <th>{t`Sampled`}</th>
            <th>{t`Exact`}</th>
          </tr>
        </thead>
        <tbody>
          {shown.map((label) => (
            <tr key={label}>
              <th scope="row">
                <LabelChip labels={labels} label={label} />
              </th>
              <td className="converging">
                <span style={{ width: `${100 * (sampled(position * labelCount + label) || 0)}%` }} />
                <i style={{ left: `${100 * analysis.marginal(position, label)}%` }} />
              </td>
              <td>{short(sampled(position * labelCount + label))}</td>
              <td>{short(analysis.marginal(position, label))}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </>
  );
}
