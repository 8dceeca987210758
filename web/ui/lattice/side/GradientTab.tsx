import { Button } from '@mantine/core';
import { useMemo, useState } from 'react';
import { indices } from '../../../engine/arrays';
import { t } from '../../../engine/language';
import { descend, finiteDifference, sentenceLoss } from '../../../engine/model/sentence-gradient';
import { grouped } from '../../../engine/wording';
import { signedWash } from '../../common/colours';
import { NumberField } from '../../common/NumberField';
import { short } from '../../common/numbers';
import { TableLinks } from '../../common/TableLinks';
import type { Analysis } from '../analysis';
import { editWeights, endEdit } from '../edits';
import { setView, useLattice } from '../store';
import { GRADIENT_PHASES } from '../timeline';
import { featureName } from './WeightField';

const PAGE = 30;
// Smaller counts are left out of the list; most of a sentence's features have next to none.
const NEGLIGIBLE = 1e-6;

function keepUpdate({ weights, counts, sentence }: Analysis, rate: number): void {
  const updated = descend(weights, counts, rate);
  editWeights(
    Array.from(
      indices(weights.length).filter((k) => updated[k] !== weights[k]),
      (k) => [sentence.modelIndices[k], updated[k]],
    ),
  );
  endEdit();
  useLattice.setState({ step: undefined, playing: false });
}

function Counts({ analysis }: { analysis: Analysis }) {
  const { counts, weights, gold, scoresWith } = analysis;
  const { expected, observed } = counts;
  const rate = useLattice((state) => state.rate);
  const isUpdating = useLattice(
    ({ view, step }) => view === 'gradient' && GRADIENT_PHASES[step ?? 0] === 'updated',
  );
  const [shown, setShown] = useState(PAGE);
  const [checked, setChecked] = useState<{ analysis: Analysis; index: number; slope: number }>();
  const slope = (k: number) => expected[k] - observed[k];
  const order = useMemo(() => {
    const sizes = expected.map((count, k) => Math.abs(count - observed[k]));
    return indices(sizes.length)
      .filter((k) => expected[k] + observed[k] > NEGLIGIBLE)
      .toSorted((a, b) => sizes[b] - sizes[a]);
  }, [expected, observed]);
  const check = (index: number) =>
    setChecked({
      analysis,
      index,
      slope: finiteDifference(weights, index, (nudged) => sentenceLoss(scoresWith(nudged), gold!)),
    });
  const table = () => [
    [t`string`, t`labels`, t`weight`, t`expected`, t`observed`, t`gradient`],
    ...Array.from(order, (k) => [
      ...Object.values(featureName(analysis, k)),
      weights[k],
      expected[k],
      observed[k],
      slope(k),
    ]),
  ];

  return (
    <>
      <div className="toolbar" data-control="update">
        <label className="inline">
          {t`Rate`}{' '}
          <NumberField
            min={0}
            step={0.1}
            value={rate}
            onChange={(value) => value >= 0 && value <= 1e6 && useLattice.setState({ rate: value })}
          />
        </label>
        <Button
          px={6}
          onClick={() => {
            setView('gradient');
            useLattice.setState({ step: 0, playing: true });
          }}
        >
          {t`Watch an update`}
        </Button>
        <Button
          px={6}
          title={t`Make the update, as an edit that can be undone`}
          onClick={() => keepUpdate(analysis, rate)}
        >
          {t`Apply`}
        </Button>
      </div>
      <p className="muted">
        {t`This sentence's gradient, without the penalty. Click one to check it by finite differences.`}
      </p>
      <table className="table features" aria-label={t`Gradient by feature`} data-control="counts">
        <thead>
          <tr>
            <th>{t`Feature`}</th>
            <th title={t`Expected count`}>{t`Exp.`}</th>
            <th title={t`Observed count`}>{t`Obs.`}</th>
            <th>{t`Gradient`}</th>
          </tr>
        </thead>
        {Array.from(order.subarray(0, shown), (k) => {
          const { text, labels } = featureName(analysis, k);
          return (
            <tbody key={k}>
              <tr>
                <th scope="row">
                  <code>{text}</code>
                  <small>
                    {labels}
                    {isUpdating &&
                      t`: weight ${short(weights[k])} becomes ${short(weights[k] - rate * slope(k))}`}
                  </small>
                </th>
                <td>{short(expected[k])}</td>
                <td>{observed[k]}</td>
                <td style={{ background: signedWash(Math.tanh(slope(k))) }}>
                  <button
                    className="link"
                    aria-label={t`Check the gradient ${short(slope(k))} of ${text} for ${labels}`}
                    onClick={() => check(k)}
                  >
                    {short(slope(k))}
                  </button>
                </td>
              </tr>
              {checked?.analysis === analysis && checked.index === k && (
                <tr aria-current>
                  <td colSpan={4}>
                    {t`Nudging the weight each way gives a slope of ${short(checked.slope, 7)}; the counts give ${short(slope(k), 7)}.`}
                  </td>
                </tr>
              )}
            </tbody>
          );
        })}
      </table>
      {shown < order.length && (
        <button className="link" onClick={() => setShown(shown * 3)}>
          {t`Show more of the ${grouped(order.length)} features`}
        </button>
      )}
      <TableLinks name="gradient" table={table} />
    </>
  );
}

export function GradientTab({ analysis }: { analysis: Analysis }) {
  const note =
    analysis.withoutGradient ??
    (analysis.sentence.fixedScores &&
      t`This model has no feature counts. The Gradient view shows the gradient of each score.`);
  return note ? <p className="muted">{note}</p> : <Counts analysis={analysis} />;
}
