import { memo } from 'react';
import { t } from '../../../engine/language';
import { LabelChip } from '../../common/LabelChip';
import { endName, phrases } from '../../common/words';
import type { Picture } from '../picture';
import type { CellFace } from './cell';
import type { Geometry } from './geometry';

interface NodeProps extends CellFace {
  geometry: Geometry;
  position: number;
  row: number;
  label: number;
  /** Only where the row does not name the label. */
  labels?: string[];
  isSelected: boolean;
  isTabStop: boolean;
  /** `active` is what the formula explains, and `input` what goes into it. */
  light?: 'active' | 'input';
  isInSpan: boolean;
}

export const NodeCell = memo(function NodeCell(props: NodeProps) {
  const { geometry, position, label, labels, text, badge } = props;
  const { nodeWidth: width, nodeHeight: height } = geometry;
  return (
    <div
      role="gridcell"
      className="node"
      aria-colindex={position + 2}
      aria-label={props.description}
      aria-selected={props.isSelected}
      tabIndex={props.isTabStop ? 0 : -1}
      data-node={[position, label]}
      data-viterbi={props.isOnViterbi || undefined}
      data-faded={props.isFaded || undefined}
      data-slight={props.isSlight || undefined}
      data-overflows={props.overflows || undefined}
      data-span={props.isInSpan || undefined}
      data-light={props.light}
      data-badge={badge || undefined}
      data-long={text.length > 5 || undefined}
      style={{
        left: geometry.x(position) - width / 2,
        top: (geometry.row - height) / 2,
        width,
        height,
        backgroundImage: `linear-gradient(${props.wash} 0 0)`,
      }}
    >
      {labels && <b>{labels[label]}</b>}
      <span>{text}</span>
    </div>
  );
});

interface TokenProps {
  picture: Picture;
  geometry: Geometry;
  position: number;
  isCurrent: boolean;
  isTabStop: boolean;
}

/** The token, its Viterbi label, and its gold label where that differs. */
export const TokenCell = memo(function TokenCell({
  picture: { analysis, frame, view },
  geometry,
  position,
  isCurrent,
  isTabStop,
}: TokenProps) {
  const { labels, sentence, best, tokens } = analysis;
  const predicted =
    analysis.isPossible && (view !== 'viterbi' || position >= frame.knownFrom)
      ? best.path[position]
      : undefined;
  const gold = sentence.gold?.[position];
  const goldName = sentence.rows[position].at(-1);
  const isWrong = predicted !== undefined && gold !== undefined && gold !== predicted;
  const spoken = phrases(
    t`${tokens[position]}, position ${position + 1}`,
    predicted !== undefined && t`Viterbi label ${labels[predicted]}`,
    gold !== undefined && t`gold label ${goldName!}`,
  );
  return (
    <div
      role="columnheader"
      className="token"
      aria-colindex={position + 2}
      aria-label={spoken}
      tabIndex={isTabStop ? 0 : -1}
      data-token={position}
      data-current={isCurrent || undefined}
      title={sentence.rows[position].join('  ')}
      style={{ left: geometry.x(position) - geometry.column / 2, width: geometry.column }}
    >
      <div className="token-text">
        <small>{position + 1}</small>
        {tokens[position]}
      </div>
      <div className="token-labels">
        {predicted !== undefined && <LabelChip labels={labels} label={predicted} />}
        {isWrong && <span className="wrong">≠</span>}
        {isWrong && <LabelChip labels={labels} label={gold} name={goldName} />}
      </div>
    </div>
  );
});

interface EndProps {
  kind: 'start' | 'stop';
  geometry: Geometry;
  isActive: boolean;
  isTabStop: boolean;
}

export function EndNode({ kind, geometry, isActive, isTabStop }: EndProps) {
  const radius = geometry.endRadius;
  const left = geometry.x(kind === 'start' ? -1 : geometry.length) - radius;
  return (
    <button
      className="end-node"
      aria-label={t`The ${endName(kind)} node, whose edges have potential 1`}
      tabIndex={isTabStop ? 0 : -1}
      data-end={kind}
      data-light={isActive ? 'active' : undefined}
      style={{
        left,
        top: geometry.endY - radius,
        width: 2 * radius,
        height: 2 * radius,
        fontSize: 0.64 * radius,
      }}
    >
      {endName(kind)}
    </button>
  );
}
