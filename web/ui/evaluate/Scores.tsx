import { SegmentedControl } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { t, tx } from '../../engine/language';
import type { Metrics } from '../../engine/metrics/score';
import type { SpanMode } from '../../engine/metrics/spans';
import { metricsTable, MODE_NAMES } from '../../engine/metrics/table';
import { counted, grouped, hundredths } from '../../engine/wording';
import { capitalised, percent } from '../common/numbers';
import { TableLinks } from '../common/TableLinks';

const modes = () => Object.entries(MODE_NAMES).map(([value, name]) => ({ value, label: capitalised(name) }));

export function Scores({ metrics }: { metrics: Metrics }) {
  const { baseline, unseen, spans } = metrics;
  const [mode, setMode] = useState<SpanMode>('lenient');
  return (
    <>
      <table className="table" aria-label={t`Accuracy`}>
        <thead>
          <tr>
            <th>{t`Accuracy on`}</th>
            <th>{t`Model`}</th>
            <th title={t`The majority baseline`}>{t`Always ${baseline.label}`}</th>
          </tr>
        </thead>
        <tbody>
          <tr>
            <th scope="row">{counted(metrics.tokens, 'token')}</th>
            <td>
              <b>{percent(metrics.tokenAccuracy, 2)}</b>
            </td>
            <td>{percent(baseline.tokenAccuracy, 2)}</td>
          </tr>
          <tr>
            <th scope="row">{counted(metrics.sentences, 'sentence')}</th>
            <td>
              <b>{percent(metrics.sentenceAccuracy, 2)}</b>
            </td>
            <td>{percent(baseline.sentenceAccuracy, 2)}</td>
          </tr>
          {!!unseen?.tokens && (
            <tr>
              <th scope="row">{counted(unseen.tokens, 'unseen word')}</th>
              <td>
                <b>{percent(unseen.accuracy, 2)}</b>
              </td>
              <td />
            </tr>
          )}
        </tbody>
      </table>
      {spans ? (
        <>
          <p>
            {tx<ReactNode>`${(
              <span key="f1" className="headline">
                {hundredths(spans[mode].all.f1)}
              </span>
            )} span F1 in ${spans.scheme}; ${counted(spans.illegal, 'illegal transition')}`}
          </p>
          <SegmentedControl
            aria-label={t`How spans are counted`}
            data={modes()}
            value={mode}
            onChange={(value) => setMode(value as SpanMode)}
          />
          <table className="table" aria-label={t`Span scores, ${MODE_NAMES[mode]}`}>
            <thead>
              <tr>
                <th>{t`Type`}</th>
                <th title={t`Precision`}>P</th>
                <th title={t`Recall`}>R</th>
                <th>F1</th>
                <th>{t`Gold`}</th>
              </tr>
            </thead>
            <tbody>
              {[spans[mode].all, ...spans[mode].byType.filter(({ type }) => type !== '')].map(
                ({ type, precision, recall, f1, gold }, k) => (
                  <tr key={k}>
                    <th scope="row">{k === 0 ? t`all` : type}</th>
                    <td>{hundredths(precision)}</td>
                    <td>{hundredths(recall)}</td>
                    <td>
                      <b>{hundredths(f1)}</b>
                    </td>
                    <td>{grouped(gold)}</td>
                  </tr>
                ),
              )}
            </tbody>
          </table>
        </>
      ) : (
        <p className="muted">{metrics.withoutSpans}</p>
      )}
      <TableLinks name="metrics" table={() => metricsTable(metrics)} />
    </>
  );
}
