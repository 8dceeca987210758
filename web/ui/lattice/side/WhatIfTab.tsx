import { Button, Checkbox, NativeSelect } from '@mantine/core';
import { useShallow } from 'zustand/react/shallow';
import type { ReactNode } from 'react';
import { range } from '../../../engine/arrays';
import { t, tx } from '../../../engine/language';
import type { Constraint } from '../../../engine/lattice/constraints';
import { logSpanProbability } from '../../../engine/lattice/probability';
import { counted } from '../../../engine/wording';
import { useApp } from '../../app/store';
import { LabelChip } from '../../common/LabelChip';
import { WholeField } from '../../common/NumberField';
import { shortExp } from '../../common/numbers';
import { sentences } from '../../common/words';
import { useRun } from '../../training/store';
import type { Analysis } from '../analysis';
import { resetEdits, undoEdit } from '../edits';
import { toggleConstraint, useLattice } from '../store';
import { positionOf } from '../target';

const MOST_SPAN_FIELDS = 12;

function Conditions({ analysis }: { analysis: Analysis }) {
  const { labels, tokens, posterior, free } = analysis;
  const describe = ({ kind, position, label }: Constraint) => {
    const chip = <LabelChip key="label" labels={labels} label={label} />;
    return kind === 'ban'
      ? tx<ReactNode>`${tokens[position]} (${position + 1}) is not ${chip}`
      : tx<ReactNode>`${tokens[position]} (${position + 1}) is ${chip}`;
  };
  const { constraints, legalOnly } = useLattice(
    useShallow(({ constraints, legalOnly }) => ({ constraints, legalOnly })),
  );
  const hasPairs = useRun(({ model }) => model?.kind === 'memm3');
  const scheme = useRun(({ model }) => (hasPairs ? undefined : model?.scheme));
  return (
    <>
      <h3>{t`Conditions`}</h3>
      {constraints.length === 0 && (
        <p className="muted">{t`Select a node, then pin or ban it under Why, or press P or X.`}</p>
      )}
      {constraints.map((constraint) => (
        <p key={`${constraint.position} ${constraint.label}`}>
          {describe(constraint)}{' '}
          <button className="link muted" onClick={() => toggleConstraint(constraint)}>
            {t`remove`}
          </button>
        </p>
      ))}
      <Checkbox
        label={
          scheme
            ? t`Forbid transitions that are illegal in ${scheme.name}`
            : hasPairs
              ? t`Transitions between pairs of labels cannot be forbidden`
              : t`These labels follow no tagging scheme, so no transition is illegal`
        }
        wrapperProps={{ 'data-control': 'legal-only' }}
        disabled={!scheme}
        checked={legalOnly && !!scheme}
        onChange={({ target }) => useLattice.setState({ legalOnly: target.checked })}
      />
      {free !== analysis && (
        <p>
          {t`The model gives these conditions a probability of ${shortExp(posterior.logZ - free.posterior.logZ)}.`}
        </p>
      )}
    </>
  );
}

function SpanProbability({ analysis }: { analysis: Analysis }) {
  const { labels, tokens, length, best, scores, posterior } = analysis;
  const span = useLattice((state) => state.span);
  const setSpan = (start: number, end: number) =>
    useLattice.setState({
      span: {
        start,
        labels: range(end - start + 1).map(
          (k) => span?.labels[start + k - span.start] ?? best.path[start + k],
        ),
      },
    });
  if (!span) {
    const begin = () => {
      const start = Math.max(0, Math.min(length - 2, positionOf(useLattice.getState().selected, length)));
      setSpan(start, Math.min(length - 1, start + 1));
    };
    const choose = <button key="choose" className="link" onClick={begin}>{t`choose a span here`}</button>;
    return (
      <p className="muted">{tx<ReactNode>`Shift+click a second node, or ${choose}, to get the probability that all its labels hold at once.`}</p>
    );
  }
  const { start } = span;
  const end = start + span.labels.length - 1;
  const choices = labels.map((name, label) => ({ value: String(label), label: name }));
  return (
    <>
      <table className="table" aria-label={t`The span`} data-control="span">
        <tbody>
          <tr style={{ fontWeight: 700 }}>
            <th scope="row">{t`Probability of the span`}</th>
            <td>{shortExp(logSpanProbability(scores, posterior, start, span.labels))}</td>
          </tr>
          <tr>
            <th scope="row">{t`Product of its marginals, which is not the same`}</th>
            <td>
              {shortExp(
                span.labels.reduce((log, label, k) => log + Math.log(analysis.marginal(start + k, label)), 0),
              )}
            </td>
          </tr>
        </tbody>
      </table>
      <div className="toolbar">
        <label className="inline">
          {t`From`}{' '}
          <WholeField
            min={1}
            max={length}
            value={start + 1}
            onChange={(first) => setSpan(first - 1, Math.max(end, first - 1))}
          />
        </label>
        <label className="inline">
          {t`to`}{' '}
          <WholeField
            min={1}
            max={length}
            value={end + 1}
            onChange={(last) => setSpan(Math.min(start, last - 1), last - 1)}
          />
        </label>
        <button className="link muted" onClick={() => useLattice.setState({ span: undefined })}>
          {t`drop`}
        </button>
      </div>
      <div className="toolbar">
        {span.labels.slice(0, MOST_SPAN_FIELDS).map((label, k) => (
          <NativeSelect
            key={k}
            label={tokens[start + k]}
            data={choices}
            value={label}
            onChange={({ target }) =>
              useLattice.setState({ span: { start, labels: span.labels.with(k, Number(target.value)) } })
            }
          />
        ))}
      </div>
    </>
  );
}

function Edits({ isEditable }: { isEditable: boolean }) {
  const { count, canUndo } = useLattice(
    useShallow(({ edits, undoStack }) => ({ count: edits.size, canUndo: undoStack.length > 0 })),
  );
  return (
    <>
      <h3>{t`Weights`}</h3>
      <p className="muted">
        {isEditable
          ? sentences(
              count === 0 ? t`Type over any weight under Why.` : t`${counted(count, 'weight')} edited.`,
              t`Edits go into a downloaded model; training again drops them.`,
            )
          : t`This model's weights cannot be edited.`}
      </p>
      <div className="toolbar">
        <Button disabled={!canUndo} onClick={undoEdit}>
          {t`Undo`}
        </Button>
        <Button disabled={count === 0} onClick={resetEdits}>
          {t`Reset all`}
        </Button>
        <Button onClick={() => useApp.setState({ isEnteringModel: true })}>{t`Enter a model by hand`}</Button>
      </div>
    </>
  );
}

export function WhatIfTab({ analysis }: { analysis: Analysis }) {
  return (
    <>
      <h3>{t`Span`}</h3>
      <SpanProbability analysis={analysis} />
      <Conditions analysis={analysis} />
      <Edits isEditable={!analysis.sentence.fixedScores} />
    </>
  );
}
