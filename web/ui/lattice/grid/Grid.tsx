// The trellis. Only the rows and columns in sight are built, so its cost does not grow with the sentence.
import { useElementSize } from '@mantine/hooks';
import { type MouseEvent, useLayoutEffect, useMemo, useRef, useState } from 'react';
import { range } from '../../../engine/arrays';
import { t } from '../../../engine/language';
import { LabelChip } from '../../common/LabelChip';
import { useZoom } from '../../common/useZoom';
import type { Explanation } from '../explain/notation';
import type { Picture } from '../picture';
import { hover, select, useLattice } from '../store';
import { edgeAt, keyOf, nodeAt, positionOf, type Target } from '../target';
import { faceOf } from './cell';
import { EndNode, NodeCell, TokenCell } from './Cells';
import { ArrowHead, EdgeColumn, LitEdges } from './Edges';
import { Geometry } from './geometry';
import { extendSpan, handleKey } from './keys';

function targetOf(event: MouseEvent): Target | undefined {
  const element = (event.target as Element).closest<HTMLElement>(
    '[data-node], [data-edge], [data-token], [data-end]',
  );
  if (!element) return undefined;
  const { node, edge, token, end } = element.dataset;
  const [position, first, second] = (node ?? edge ?? token ?? '').split(',').map(Number);
  if (end) return { kind: end as 'start' | 'stop' };
  return node
    ? nodeAt(position, first)
    : edge
      ? edgeAt(position, first, second)
      : { kind: 'token', position };
}

/** The indices in sight, and `kept`, which holds the focus and so must stay. */
function inSight(first: number, room: number, size: number, count: number, kept: number): number[] {
  const start = Math.max(0, Math.min(first, count - Math.ceil(room / size)) - 2);
  const indices = range(Math.min(count - start, Math.ceil(room / size) + 4)).map((k) => start + k);
  return kept < 0 || indices.includes(kept) ? indices : [...indices, kept].toSorted((a, b) => a - b);
}

function scrollToShow(scroller: HTMLElement, geometry: Geometry, column: number, row: number): void {
  const within = (scroll: number, centre: number, half: number, covered: number, room: number) =>
    Math.min(Math.max(scroll, centre + half - room), centre - half - covered);
  // A column and a half each way, so that a node's inputs are in sight with it.
  const reach = Math.min(1.5 * geometry.column, (scroller.clientWidth - geometry.gutter) / 2);
  scroller.scrollLeft = within(
    scroller.scrollLeft,
    geometry.x(column),
    reach,
    geometry.gutter,
    scroller.clientWidth,
  );
  if (row >= 0)
    scroller.scrollTop = within(
      scroller.scrollTop,
      geometry.y(row),
      geometry.row / 2,
      geometry.header,
      scroller.clientHeight,
    );
}

interface Props {
  picture: Picture;
  active?: Target;
  explanation?: Explanation;
}

export function Grid({ picture, active, explanation }: Props) {
  const { analysis, rows, selected, span, frame } = picture;
  const { length, labels } = analysis;
  const { ref: scroller, width, height } = useElementSize<HTMLDivElement>();
  const element = useRef<HTMLDivElement>(null);
  const zoom = useZoom();
  const geometry = useMemo(
    () => new Geometry(length, rows, labels, { width, height }, zoom),
    [length, rows, labels, width, height, zoom],
  );
  const [corner, setCorner] = useState({ column: 0, row: 0 });

  const rowOf = (target: Target) => ('label' in target ? rows.rowOf(target.position, target.label) : -1);
  const selectedColumn = positionOf(selected, length);
  const columns = inSight(corner.column, width, geometry.column, length, selectedColumn);
  const shownRows = inSight(corner.row, height, geometry.row, rows.count, rowOf(selected));

  const followed = frame.focus ?? selected;
  const [followedColumn, followedRow] = [positionOf(followed, length), rowOf(followed)];
  // By value, since each iteration of a run brings a new copy of the same choice.
  const choiceKey = JSON.stringify(analysis.sentence.choice);
  const wantsFocus = useRef(false);
  const pointer = useRef({ isChoosing: false, x: 0, y: 0 });
  useLayoutEffect(() => {
    // What was clicked is in sight already, and must not slide from under the pointer.
    if (!pointer.current.isChoosing && width > 0)
      scrollToShow(element.current!.parentElement!, geometry, followedColumn, followedRow);
    pointer.current.isChoosing = false;
    // oxlint-disable-next-line react/exhaustive-deps -- a new geometry alone must not undo the user's scrolling
  }, [followedColumn, followedRow, choiceKey, width > 0]);
  useLayoutEffect(() => {
    if (wantsFocus.current)
      element.current!.querySelector<HTMLElement>('[tabindex="0"]')?.focus({ preventScroll: true });
    wantsFocus.current = false;
  });

  const inputs = new Set(explanation?.inputs.map(keyOf));
  const activeKey = active && keyOf(active);
  const litEdges = [...(explanation?.inputs ?? []), ...(active ? [active] : [])].filter(
    (target) => target.kind === 'edge',
  );

  return (
    <div
      ref={scroller}
      className="trellis"
      data-control="lattice"
      onScroll={({ currentTarget: { scrollLeft, scrollTop } }) => {
        const next = {
          column: Math.floor(scrollLeft / geometry.column),
          row: Math.floor(scrollTop / geometry.row),
        };
        if (next.column !== corner.column || next.row !== corner.row) setCorner(next);
      }}
    >
      <div
        ref={element}
        className="sheet"
        style={{ width: geometry.width, height: geometry.height, fontSize: geometry.fontSize }}
        onMouseMove={(event) => {
          // A picture that scrolls under a resting pointer is not being pointed at.
          if (event.clientX === pointer.current.x && event.clientY === pointer.current.y) return;
          Object.assign(pointer.current, { x: event.clientX, y: event.clientY });
          const [target, { hovered }] = [targetOf(event), useLattice.getState()];
          if ((target && keyOf(target)) !== (hovered && keyOf(hovered))) hover(target);
        }}
        onMouseLeave={() => hover()}
        onClick={(event) => {
          const target = targetOf(event);
          if (!target) return;
          pointer.current.isChoosing =
            !frame.focus && (positionOf(target, length) !== followedColumn || rowOf(target) !== followedRow);
          wantsFocus.current = true;
          if (event.shiftKey && target.kind === 'node') extendSpan(picture, target);
          else select(target);
        }}
        onFocus={(event) => {
          const target =
            event.target.matches(':focus-visible[tabindex="-1"]') && targetOf(event as unknown as MouseEvent);
          if (target) select(target);
        }}
        onKeyDown={(event) => {
          if (!handleKey(picture, event)) return;
          event.preventDefault();
          wantsFocus.current = true;
        }}
      >
        <svg width={geometry.width} height={geometry.height} aria-hidden>
          <ArrowHead />
          {[...columns, ...(columns.at(-1) === length - 1 ? [length] : [])].map((position) => (
            <EdgeColumn key={position} picture={picture} geometry={geometry} position={position} />
          ))}
        </svg>
        <svg className="lit" width={geometry.width} height={geometry.height} aria-hidden>
          <LitEdges picture={picture} geometry={geometry} edges={litEdges} />
        </svg>
        {(['start', 'stop'] as const).map((kind) => (
          <EndNode
            key={kind}
            kind={kind}
            geometry={geometry}
            isActive={active?.kind === kind}
            isTabStop={selected.kind === kind}
          />
        ))}
        <div role="grid" aria-label={t`Lattice`} aria-rowcount={rows.count + 1} aria-colcount={length + 1}>
          <div role="row" className="token-row" aria-rowindex={1} style={{ height: geometry.header }}>
            {columns.map((position) => (
              <TokenCell
                key={position}
                picture={picture}
                geometry={geometry}
                position={position}
                isCurrent={position === selectedColumn}
                isTabStop={selected.kind === 'token' && position === selectedColumn}
              />
            ))}
          </div>
          {shownRows.map((row) => (
            <div
              key={row}
              role="row"
              className="node-row"
              aria-rowindex={row + 2}
              style={{ top: geometry.y(row) - geometry.row / 2, height: geometry.row }}
            >
              {!rows.isRanked && (
                <div role="rowheader" aria-colindex={1} style={{ width: geometry.gutter }}>
                  <LabelChip labels={labels} label={row} />
                </div>
              )}
              {columns.map((position) => {
                const label = rows.labelAt(position, row);
                const key = keyOf(nodeAt(position, label));
                const isSelected =
                  'label' in selected && selected.position === position && selected.label === label;
                const face = faceOf(picture, position, row);
                const description =
                  isSelected && selected.kind === 'edge'
                    ? t`The edge from ${labels[selected.previous]}, ${picture.readings.edge(position, selected.previous, label).text()}, into ${face.description}`
                    : face.description;
                return (
                  <NodeCell
                    key={position}
                    {...face}
                    {...{ geometry, position, row, label, isSelected }}
                    description={description}
                    labels={rows.isRanked ? labels : undefined}
                    isTabStop={isSelected}
                    light={key === activeKey ? 'active' : inputs.has(key) ? 'input' : undefined}
                    isInSpan={span?.labels[position - span.start] === label}
                  />
                );
              })}
            </div>
          ))}
        </div>
      </div>
    </div>
  );
}
