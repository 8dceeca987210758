// The blanks, laid out. They stand in the document in the order of working, which Tab then follows.
import { type CSSProperties, Fragment, type ReactNode } from 'react';
import { range } from '../../engine/arrays';
import type { Blank, Exercise, NodeBlank } from '../../engine/exercises/exercise';
import { t } from '../../engine/language';
import { LabelChip } from '../common/LabelChip';
import { edgeAt, keyOf, nodeAt } from '../lattice/target';
import { LABELS, nameOf } from './wording';
import type { Working } from './working';

interface Props {
  exercise: Exercise;
  /** Whose inputs to light. */
  working?: Working;
  /** A control on the screen; on paper, a box. */
  field(blank: Blank): ReactNode;
}

const SYMBOLS = { alpha: 'α', beta: 'β', marginal: 'P', delta: 'δ', pointer: 'ψ' };

const isInNode = (blank: Blank): blank is NodeBlank => 'position' in blank;

function Trellis({ exercise, working, field }: Props) {
  const { kind, alpha, beta, scores, blanks } = exercise;
  const [positions, labels] = [range(scores.length), range(scores.labelCount)];
  const lit = new Set(
    [...(working?.inputs ?? []), ...(working?.givens ?? []).filter((given) => given.kind === 'edge')].map(
      keyOf,
    ),
  );
  const middle = (label: number) => `${(100 * (label + 0.5)) / labels.length}%`;
  return (
    <div
      className="exercise-trellis"
      style={{ '--gaps': scores.length - 1, '--labels': labels.length } as CSSProperties}
    >
      {labels.map((label) => (
        <div key={label} className="row-name" style={{ gridArea: `${label + 2} / 1` }}>
          <LabelChip labels={LABELS} label={label} />
        </div>
      ))}
      {(kind === 'backward' ? positions.toReversed() : positions).map((i) => (
        <Fragment key={i}>
          <div className="column-name" style={{ gridArea: `1 / ${2 * i + 2}` }}>
            <i>i</i> = {i + 1}
          </div>
          {i > 0 && (
            <svg aria-hidden style={{ gridArea: `2 / ${2 * i + 1} / -1` }}>
              {labels.flatMap((a) =>
                labels.map((b) => (
                  <line
                    key={`${a} ${b}`}
                    x2="100%"
                    y1={middle(a)}
                    y2={middle(b)}
                    data-lit={lit.has(keyOf(edgeAt(i, a, b))) || undefined}
                  />
                )),
              )}
            </svg>
          )}
          {labels.map((b) => (
            <div
              key={b}
              className="exercise-node"
              style={{ gridArea: `${b + 2} / ${2 * i + 2}` }}
              data-lit={lit.has(keyOf(nodeAt(i, b))) || undefined}
            >
              {kind === 'marginals' && (
                <div className="known">
                  <span>α {alpha[i][b]}</span> <span>β {beta[i][b]}</span>
                </div>
              )}
              {blanks
                .filter(isInNode)
                .filter(({ position, label }) => position === i && label === b)
                .map((blank) => (
                  <div key={blank.asks} className="asked">
                    <i aria-hidden>{SYMBOLS[blank.asks]}</i>
                    {field(blank)}
                  </div>
                ))}
            </div>
          ))}
        </Fragment>
      ))}
    </div>
  );
}

function Totals({ exercise, field }: Props) {
  const others = exercise.blanks.filter((blank) => !isInNode(blank));
  const bestPath = others.filter(({ asks }) => asks === 'bestLabel');
  return (
    <div className="exercise-totals" data-kind={exercise.kind}>
      {others
        .filter((blank) => !bestPath.includes(blank))
        .map((blank, k) => (
          <div key={k} className="asked">
            <span aria-hidden>{nameOf(exercise, blank)}</span>
            {field(blank)}
          </div>
        ))}
      {bestPath.length > 0 && (
        <div className="asked">
          <span aria-hidden>{t`Best path`}</span>
          <div className="backtrace">
            {bestPath.map((blank, k) => (
              <Fragment key={k}>{field(blank)}</Fragment>
            ))}
          </div>
        </div>
      )}
    </div>
  );
}

export function Sheet(props: Props) {
  const { kind } = props.exercise;
  return (
    <div className="exercise-sheet" data-kind={kind}>
      {kind === 'marginals' && <Totals {...props} />}
      {kind !== 'paths' && <Trellis {...props} />}
      {kind !== 'marginals' && <Totals {...props} />}
    </div>
  );
}
