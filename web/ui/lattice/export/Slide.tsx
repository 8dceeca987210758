import { range } from '../../../engine/arrays';
import { t } from '../../../engine/language';
import { GREEN, GREY, labelWash } from '../../common/colours';
import { capitalised, clipped } from '../../common/numbers';
import { endName } from '../../common/words';
import { faceOf } from '../grid/cell';
import { ArrowHead, EdgeColumn } from '../grid/Edges';
import { Geometry, LONGEST_LABEL } from '../grid/geometry';
import { PATH_STYLES, pathName, type Picture } from '../picture';
import { positionOf } from '../target';
import { captionForExport } from './caption';

/** Of a longer sentence, this many tokens around the selected one are drawn. */
const MOST_TOKENS = 60;
const FOOTER = 56;
const INK = '#17212b';

// XML has no way to hold control characters.
const drawable = (text: string, most: number) => clipped(text, most).replace(/\p{Cc}|\p{Cs}/gu, '');

/** The picture as one plain SVG, dark on white, that needs no style sheet. */
export function Slide({ picture }: { picture: Picture }) {
  const { analysis, rows, paths, selected } = picture;
  const { length, labels, tokens } = analysis;
  const geometry = new Geometry(length, rows, labels, { width: 1200, height: 460 });
  const { nodeWidth, nodeHeight, fontSize } = geometry;
  const count = Math.min(length, MOST_TOKENS);
  const first = Math.max(0, Math.min(length - count, positionOf(selected, length) - MOST_TOKENS / 2));
  const columns = range(count).map((k) => first + k);
  const width = Math.max(860, geometry.width - (length - count) * geometry.column);
  const height = geometry.height + FOOTER;
  const ends = [...(first === 0 ? [-1] : []), ...(first + count === length ? [length] : [])];

  return (
    <svg
      xmlns="http://www.w3.org/2000/svg"
      width={width}
      height={height}
      viewBox={`0 0 ${width} ${height}`}
      fontFamily="Helvetica, Arial, 'PingFang SC', 'Microsoft YaHei', sans-serif"
      fontSize={fontSize}
      fill={INK}
      textAnchor="middle"
    >
      <rect width={width} height={height} fill="white" />
      <defs>
        <ArrowHead />
      </defs>
      <g transform={`translate(${-first * geometry.column})`}>
        {[...columns, first + count].map((position) => (
          <EdgeColumn key={position} picture={picture} geometry={geometry} position={position} />
        ))}
        {ends.map((position) => (
          <g key={position} transform={`translate(${geometry.x(position)} ${geometry.endY})`}>
            <circle r={geometry.endRadius} fill="white" stroke={GREY} />
            <text dy="0.35em" fontSize={12}>
              {endName(position < 0 ? 'start' : 'stop')}
            </text>
          </g>
        ))}
        {columns.map((position) => (
          <g key={position} transform={`translate(${geometry.x(position)})`}>
            <text y={geometry.header * 0.7} fontSize={1.25 * fontSize} fontWeight="bold">
              {drawable(tokens[position], 11)}
            </text>
            {range(rows.count).map((row) => {
              const face = faceOf(picture, position, row);
              const box = {
                x: -nodeWidth / 2,
                y: -nodeHeight / 2,
                width: nodeWidth,
                height: nodeHeight,
                rx: 6,
              };
              return (
                <g key={row} transform={`translate(0 ${geometry.y(row)})`}>
                  <rect {...box} fill="white" />
                  <rect
                    {...box}
                    fill={face.wash.slice(0, 7)}
                    fillOpacity={face.text ? parseInt(face.wash.slice(7), 16) / 255 : 0}
                    stroke={face.isOnViterbi ? GREEN : GREY}
                    strokeWidth={face.isOnViterbi ? 2.5 : 1}
                    strokeDasharray={face.isFaded ? '3 3' : undefined}
                  />
                  {rows.isRanked && (
                    <text dy="-0.3em" fontSize={0.82 * fontSize} fontWeight="bold">
                      {drawable(labels[rows.labelAt(position, row)], LONGEST_LABEL)}
                    </text>
                  )}
                  <text dy={rows.isRanked ? '0.9em' : '0.35em'}>{face.text}</text>
                  {face.badge && (
                    <text x={nodeWidth / 2} y={-nodeHeight / 2} dy="0.35em">
                      {face.badge}
                    </text>
                  )}
                </g>
              );
            })}
          </g>
        ))}
      </g>
      {!rows.isRanked &&
        labels.map((name, row) => (
          <g key={name} transform={`translate(${geometry.gutter / 2} ${geometry.y(row)})`}>
            <rect
              x={4 - geometry.gutter / 2}
              y={-12}
              width={geometry.gutter - 8}
              height={24}
              rx={4}
              fill={labelWash(row)}
            />
            <text dy="0.35em" fontSize={14} fontWeight="bold">
              {drawable(name, LONGEST_LABEL)}
            </text>
          </g>
        ))}
      <g transform={`translate(10 ${geometry.height + 18})`} fontSize={14} textAnchor="start">
        <text>
          {capitalised(captionForExport(picture))}
          {count < length && t`, tokens ${first + 1} to ${first + count} of ${length}`}
        </text>
        {paths.map(({ kind }, k) => (
          <g key={kind} transform={`translate(${130 * k} 22)`}>
            <line
              x2={26}
              y1={-5}
              y2={-5}
              stroke={PATH_STYLES[kind].colour}
              strokeWidth={PATH_STYLES[kind].width}
              strokeDasharray={PATH_STYLES[kind].dash}
            />
            <text x={32}>
              {pathName(kind)}
              {kind === 'gold' && ' ★'}
            </text>
          </g>
        ))}
      </g>
    </svg>
  );
}
