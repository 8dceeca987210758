import { NativeSelect, TextInput } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { useCallback, useMemo, useState } from 'react';
import { isLegal } from '../../engine/labels/scheme';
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
          ? 'Log probabilities of the next label.'
          : 'Scores, not probabilities: a row need not sum to 1, and 0 forbids nothing.'}
        {scheme && ` Those struck out are illegal in ${scheme.name}.`}
      </p>
      <Matrix name="Transition matrix" labels={labels} axes={['from', 'to']} {...matrix} />
    </>
  );
}

function Histogram({ histogram, largest }: Summary) {
  const tallest = Math.log1p(Math.max(...histogram));
  const edge = (bin: number) => short(largest * ((2 * bin) / histogram.length - 1));
  return (
    <figure aria-label="Histogram of the non-zero weights" style={{ margin: 0 }}>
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
            <title>{`${edge(bin)} to ${edge(bin + 1)}: ${grouped(count)}`}</title>
          </rect>
        ))}
      </svg>
      <figcaption className="toolbar muted" style={{ justifyContent: 'space-between' }}>
        <span>{short(-largest)}</span>
        <span>counts, on a log scale</span>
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
          <th>Weight</th>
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
              None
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
    ['string', 'previous label', 'label', 'weight'],
    ...[...top!.positive, ...top!.negative].map((feature) => [
      feature.text,
      labels[feature.previous] ?? '',
      labels[feature.label],
      feature.weight,
    ]),
  ];
  const tools = summary && (
    <span data-control="weight-count">
      <b>{grouped(summary.nonZero)}</b> of {grouped(summary.total)} weights are not zero (
      {percent(summary.nonZero / summary.total)}).
    </span>
  );
  return (
    <Board name="Weight explorer" tools={tools} isBusy={isStale}>
      <Pane title="Transitions" control="transitions">
        {summary?.transitions?.length === labels.length ** 2 ? (
          <Transitions model={model} weights={summary.transitions} />
        ) : (
          !isStale && <p className="muted">This model has no shared transition matrix.</p>
        )}
      </Pane>
      <Pane title={hasFeatures ? 'Features' : 'All weights'} grow={1.1} control="weights">
        {!!summary?.nonZero && <Histogram {...summary} />}
        {hasFeatures && (
          <div className="toolbar">
            {' '}
            <NativeSelect
              aria-label="Features for"
              data={[{ value: '', label: 'Any label' }, ...byType(labels).map((k) => labels[k])]}
              value={label === undefined ? '' : name}
              onChange={({ target }) => setName(target.value)}
            />
            <TextInput
              aria-label="Search the feature strings"
              placeholder="Search the feature strings"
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
                name="Most for"
                features={top.positive}
                labels={labels}
                largest={summary.largest}
              />
              <FeatureTable
                name="Most against"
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
    <Board name="Weight explorer" empty="Train or open a model to look through its weights." />
  );
}
