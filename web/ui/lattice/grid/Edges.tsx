import { Fragment, memo } from 'react';
import { range } from '../../../engine/arrays';
import { edgeScore } from '../../../engine/lattice/scores';
import { GREY, PINK } from '../../common/colours';
import { PATH_STYLES, type Picture } from '../picture';
import type { EdgeReading, Readings } from '../readings';
import type { EdgeTarget } from '../target';
import type { Geometry } from './geometry';

// With more rows than this, only the edges that matter are drawn.
const DENSE_ROWS = 8;
const MOST_EDGES = 40;

interface Edge extends EdgeReading {
  previous: number;
  label: number;
}

const strongest = new WeakMap<Readings, Map<number, Edge[]>>();

export function edgesOf({ readings, rows }: Picture, position: number): Edge[] {
  const read = (from: number, to: number) => {
    const [previous, label] = [rows.labelAt(position - 1, from), rows.labelAt(position, to)];
    return Object.assign(readings.edge(position, previous, label), { previous, label });
  };
  if (rows.count <= DENSE_ROWS)
    return range(rows.count).flatMap((from) => range(rows.count).map((to) => read(from, to)));

  const known = strongest.get(readings) ?? strongest.set(readings, new Map()).get(readings)!;
  if (!known.has(position)) {
    const edges: Edge[] = [];
    for (let from = 0; from < rows.count; from++) {
      for (let to = 0; to < rows.count; to++)
        if (readings.edge(position, from, to).strength > 0.02) edges.push(read(from, to));
    }
    known.set(position, edges.toSorted((a, b) => b.strength - a.strength).slice(0, MOST_EDGES));
  }
  return known.get(position)!;
}

interface Props {
  picture: Picture;
  geometry: Geometry;
  position: number;
}

/** The edges into one column, or from the start or into the stop node, and the paths that take them. */
export const EdgeColumn = memo(function EdgeColumn({ picture, geometry, position }: Props) {
  const { rows, frame, view, paths, analysis } = picture;
  const isEnd = position === 0 || position === analysis.length;
  return (
    <g>
      {isEnd
        ? range(Math.min(rows.count, DENSE_ROWS)).map((row) => (
            <line key={row} {...geometry.link(position, row, row)} stroke={GREY} strokeOpacity={0.35} />
          ))
        : edgesOf(picture, position).map((edge) => {
            const [from, to] = [rows.rowOf(position - 1, edge.previous), rows.rowOf(position, edge.label)];
            if (edgeScore(analysis.scores, position, edge.previous, edge.label) === -Infinity) return null;
            const strength = (
              view === 'beta' ? frame.isShown(position - 1, from) : frame.isShown(position, to)
            )
              ? edge.strength
              : 0;
            const link = geometry.link(position, from, to);
            return (
              <Fragment key={`${from} ${to}`}>
                <line
                  {...link}
                  stroke={edge.colour}
                  strokeWidth={1 + 4 * strength}
                  strokeOpacity={0.18 + 0.75 * Math.sqrt(strength)}
                  strokeDasharray={edge.dashed ? '6 3' : undefined}
                  markerStart={view === 'viterbi' && strength > 0 ? 'url(#back-pointer)' : undefined}
                />
                <line
                  {...link}
                  stroke="none"
                  strokeWidth={9}
                  className="edge-handle"
                  data-edge={[position, edge.previous, edge.label]}
                />
              </Fragment>
            );
          })}
      {paths.map(({ kind, path, from }) => {
        const rowAt = (i: number) => (i < 0 || i >= analysis.length ? 0 : rows.rowOf(i, path[i]));
        if (Math.max(0, position - 1) < from || rowAt(position - 1) < 0 || rowAt(position) < 0) return null;
        const { colour, width, dash, offset } = PATH_STYLES[kind];
        // Where edges are coloured by sign, no path may cover them.
        const link = geometry.link(
          position,
          rowAt(position - 1),
          rowAt(position),
          offset || (view === 'scores' || view === 'gradient' ? -5 : 0),
        );
        return (
          <line
            key={kind}
            {...link}
            data-path={kind}

            stroke={colour}
            strokeWidth={width}
            strokeDasharray={dash}
          />
        );
      })}
    </g>
  );
});

export function ArrowHead() {
  return (
    <marker
      id="back-pointer"
      viewBox="0 0 10 10"
      refY={5}
      markerWidth={11}
      markerHeight={11}
      markerUnits="userSpaceOnUse"
      orient="auto"
    >
      <path d="M0 5L10 0V10z" fill={GREY} />
    </marker>
  );
}

interface LitProps {
  picture: Picture;
  geometry: Geometry;
  edges: EdgeTarget[];
}

/** The edges of the formula on show, with their numbers where the lines are farthest apart. */
export function LitEdges({ picture: { rows, readings, view }, geometry, edges }: LitProps) {
  const links = edges.flatMap(({ position, previous, label }) => {
    const [from, to] = [rows.rowOf(position - 1, previous), rows.rowOf(position, label)];
    return from < 0 || to < 0
      ? []
      : [
          {
            key: `${from} ${to}`,
            link: geometry.link(position, from, to),
            text: readings.edge(position, previous, label).text(),
          },
        ];
  });
  return (
    <g>
      {links.map(({ key, link }) => (
        <line key={key} {...link} stroke={PINK} strokeWidth={2.5} />
      ))}
      {links.map(({ key, link: { x1, y1, x2, y2 }, text }) => {
        const spread = rows.count > 4 ? 0.32 : 0.12;
        const along = links.length === 1 || y1 === y2 ? 0.5 : 0.5 + (view === 'beta' ? spread : -spread);
        return (
          <text
            key={key}
            className="edge-number"
            x={rows.count > 4 ? (x1 + x2) / 2 : x1 + along * (x2 - x1)}
            y={y1 + along * (y2 - y1) + (y1 === y2 ? -5 : 4)}
          >
            {text}
          </text>
        );
      })}
    </g>
  );
}
