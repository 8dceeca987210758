import { NativeSelect, TextInput } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { type ReactNode, useCallback, useMemo, useState } from 'react';
import { isLegal } from '../../engine/labels/scheme';
import { t, tx } from '../../engine/language';
import type { Feature, summariseWeights, topFeatures } from '../../engine/model/weights';
import { usesTemplates } from '../../engine/training/settings';
import { grouped, withMinus } from '../../engine/wording';
import type { ModelInfo } from '../../worker/protocol';
import { Board, Pane } from '../common/Board';
import { BLUE, ORANGE, signedWash } from '../common/colours';
import { LabelChip } from '../common/LabelChip';
import { byType, Matrix } from '../common/Matrix';
import { percent, short } from '../common/numbers';
import { TableLinks } from '../common/TableLinks';
import { type Question, useAnswer } from '../common/useAnswer';
import { useRun } from '../training/store';

type Summary = ReturnType<typeof summariseWeights> & { transitions?: Float32Array };

const TOP = 40;
const askSummary: Question<Summary> = (session, id, edits) => session.weights(id, edits);

function Transitions({
  model: { labels, scheme, kind },
  weights,
}: {
  model: ModelInfo;
  weights: Float32Array;
}) {
  const matrix = useMemo(() => {
    const largest = weights.reduce((most, weight) => Math.max(most, Math.abs(weight)), 1e-9);
    return {
      order: byType(labels),
      importance: (label: number) =>
        weights
          .subarray(label * labels.length, (label + 1) * labels.length)
          .reduce((sum, weight) => sum + Math.abs(weight), 0),
      cell(from: number, to: number) {
        const weight = weights[from * labels.length + to];
        return {
          text:
            Math.abs(weight) < 1e3
              ? withMinus(weight.toFixed(labels.length <= 5 ? 2 : 1).replace(/^-(?=0\.0+$)/, ''))
              : short(weight),
          wash: signedWash(weight / largest),
          isStruck: scheme && !isLegal(scheme, from, to),
        };
      },
    };
  }, [labels, scheme, weights]);
  return (
    <>
      <p className="muted">
        {kind === 'hmm'
          ? t`Log probabilities of the next label.`
          : t`Scores, not probabilities: a row need not sum to 1, and 0 forbids nothing.`}
        {scheme && t` Those struck out are illegal in ${scheme.name}.`}
      </p>
      <Matrix name={t`Transition matrix`} labels={labels} axes={[t`from`, t`to`]} {...matrix} />
    </>
  );
}

function Histogram({ histogram, largest }: Summary) {
  const tallest = Math.log1p(Math.max(...histogram));
  const edge = (bin: number) => short(largest * ((2 * bin) / histogram.length - 1));
  return (
    <figure aria-label={t`Histogram of the non-zero weights`} style={{ margin: 0 }}>
      <svg
        viewBox={`0 0 ${histogram.length} 1`}
        preserveAspectRatio="none"
        width="100%"
        height={56}
        aria-hidden
      >
        {histogram.map((count, bin) => (
          <rect
            key={bin}
            x={bin}
            width={0.85}
            y={1 - Math.log1p(count) / tallest}
            height={Math.log1p(count) / tallest}
            fill={2 * bin + 1 < histogram.length ? ORANGE : BLUE}
          >
            <title>{t`${edge(bin)} to ${edge(bin + 1)}: ${grouped(count)}`}</title>
          </rect>
        ))}
      </svg>
      <figcaption className="toolbar muted" style={{ justifyContent: 'space-between' }}>
        <span>{short(-largest)}</span>
        <span>{t`counts, on a log scale`}</span>
        <span>{short(largest)}</span>
      </figcaption>
    </figure>
  );
}

function FeatureTable({
  name,
  features,
  labels,
  largest,
}: {
  name: string;
  features: Feature[];
  labels: string[];
  largest: number;
}) {
  return (
    <table className="table" aria-label={name} style={{ flex: '1 1 11rem', width: 'auto' }}>
      <thead>
        <tr>
          <th colSpan={2}>{name}</th>
          <th>{t`Weight`}</th>
        </tr>
      </thead>
      <tbody>
        {features.map(({ text, previous, label, weight }, k) => (
          <tr key={k}>
            <th scope="row">
              <code>{text}</code>
            </th>
            <td>
              {previous >= 0 && (
                <>
                  <LabelChip labels={labels} label={previous} />→<br />
                </>
              )}
              <LabelChip labels={labels} label={label} />
            </td>
            <td style={{ background: signedWash(weight / largest) }}>{short(weight, 3, 2)}</td>
          </tr>
        ))}
        {features.length === 0 && (
          <tr>
            <td colSpan={3} className="muted">
              {t`None`}
            </td>
          </tr>
        )}
      </tbody>
    </table>
  );
}

function Explorer({ model }: { model: ModelInfo }) {
  const { labels } = model;
  const hasFeatures = usesTemplates(model.kind) || model.kind === 'hmm';
  const [name, setName] = useState('');
  const [typed, setTyped] = useState('');
  const [search] = useDebouncedValue(typed, 200);
  const label = labels.includes(name) ? labels.indexOf(name) : undefined;
  const { value: summary, isStale } = useAnswer(askSummary);
  const { value: top } = useAnswer(
    useCallback<Question<ReturnType<typeof topFeatures>>>(
      (session, id, edits) => session.topFeatures(id, edits, label, search, TOP),
      [label, search],
    ),
  );
  const table = () => [
    [t`string`, t`previous label`, t`label`, t`weight`],
    ...[...top!.positive, ...top!.negative].map((feature) => [
      feature.text,
      labels[feature.previous] ?? '',
      labels[feature.label],
      feature.weight,
    ]),
  ];
  const tools = summary && (
    <span className="board-note" data-control="weight-count">
      {tx<ReactNode>`${(<b key="count">{grouped(summary.nonZero)}</b>)} of ${grouped(summary.total)} weights are not zero (${percent(summary.nonZero / summary.total)}).`}
    </span>
  );
  return (
    <Board name={t`Weight explorer`} tools={tools} isBusy={isStale}>
      <Pane title={t`Transitions`} control="transitions">
        {summary?.transitions?.length === labels.length ** 2 ? (
          <Transitions model={model} weights={summary.transitions} />
        ) : (
          !isStale && <p className="muted">{t`This model has no shared transition matrix.`}</p>
        )}
      </Pane>
      <Pane title={hasFeatures ? t`Features` : t`All weights`} grow={1.1} control="weights">
        {!!summary?.nonZero && <Histogram {...summary} />}
        {hasFeatures && (
          <div className="toolbar">
            <NativeSelect
              aria-label={t`Features for`}
              data={[{ value: '', label: t`Any label` }, ...byType(labels).map((k) => labels[k])]}
              value={label === undefined ? '' : name}
              onChange={({ target }) => setName(target.value)}
            />
            <TextInput
              aria-label={t`Search the feature strings`}
              placeholder={t`Search the feature strings`}
              type="search"
              flex={1}
              value={typed}
              onChange={({ target }) => setTyped(target.value)}
            />
          </div>
        )}
        {hasFeatures && top && summary && (
          <>
            <div className="toolbar" style={{ alignItems: 'start', gap: 14 }}>
              <FeatureTable
                name={t`Most for`}
                features={top.positive}
                labels={labels}
                largest={summary.largest}
              />
              <FeatureTable
                name={t`Most against`}
                features={top.negative}
                labels={labels}
                largest={summary.largest}
              />
            </div>
            <TableLinks name="features" table={table} />
          </>
        )}
      </Pane>
    </Board>
  );
}

export default function WeightsPanel() {
  const model = useRun((run) => run.model);
  return model ? (
    <Explorer model={model} />
  ) : (
    <Board name={t`Weight explorer`} empty={t`Train or open a model to look through its weights.`} />
  );
}
