import type { Rows } from '../rows';

const clamp = (value: number, low: number, high: number) => Math.max(low, Math.min(high, Math.floor(value)));

/** Roughly, in pixels. A Chinese character is nearly twice as wide as a letter. */
const textWidth = (text: string) => 8.5 * text.length + 6.5 * (text.match(/[\u2e80-\uffef]/g)?.length ?? 0);

/** Where things go. A small lattice grows to fill the room it has, so that it reads from afar. */
export class Geometry {
  /** For the row headers. */
  readonly gutter: number;
  /** For each of the start and stop nodes. */
  readonly end: number;
  readonly endRadius: number;
  readonly header: number;
  readonly column: number;
  readonly row: number;
  readonly nodeWidth: number;
  readonly nodeHeight: number;
  readonly fontSize: number;
  readonly width: number;
  readonly height: number;

  constructor(
    readonly length: number,
    private readonly rows: Rows,
    labels: string[],
    room: { width: number; height: number },
    largestZoom = 1,
  ) {
    const labelWidth = Math.min(8.5 * LONGEST_LABEL, Math.max(...labels.map(textWidth)));
    const gutter = rows.isRanked ? 0 : Math.ceil(labelWidth) + 26;
    // Large type takes its room from the gaps between the nodes.
    const [gap, end] = largestZoom > 1 ? [28, 42] : [40, 50];
    const narrowest = gap + Math.max(56, rows.isRanked ? labelWidth + 8 : 0);
    const lowest = rows.isRanked ? 42 : 32;
    // Sizes are worked out for the usual type and then enlarged: a little less, if that saves scrolling.
    const across = room.width / (gutter + 2 * end + length * narrowest);
    const down = room.height / (50 + rows.count * lowest);
    const zoom = Math.min(
      largestZoom,
      across >= Math.max(1, 0.8 * largestZoom) ? across : Infinity,
      down >= 1 ? down : Infinity,
    );
    const [width, height] = [room.width / zoom, room.height / zoom];
    const column = clamp((width - gutter - 2 * end) / length, narrowest, 240);
    const growth = Math.max(
      1,
      Math.min(1.6, column / narrowest, (height - 46) / rows.count / (rows.isRanked ? 50 : 46)),
    );
    const header = Math.round(48 * growth);
    const row = clamp((height - header - 2) / rows.count, lowest, 160);
    const zoomed = (size: number) => Math.floor(size * zoom);
    this.gutter = zoomed(gutter);
    this.end = zoomed(end);
    this.endRadius = zoomed(19);
    this.header = zoomed(header);
    this.column = zoomed(column);
    this.row = zoomed(row);
    this.fontSize = Math.round(14 * growth * zoom);
    this.nodeWidth = zoomed(Math.round((narrowest - gap) * growth));
    this.nodeHeight = zoomed(Math.min(row - 6, Math.round((rows.isRanked ? 38 : 30) * growth)));
    this.width = this.gutter + 2 * this.end + length * this.column;
    this.height = this.header + rows.count * this.row;
  }

  /** A column's centre. -1 is the start node, and `length` the stop node. */
  x(position: number): number {
    if (position < 0) return this.gutter + this.end / 2;
    if (position >= this.length) return this.width - this.end / 2;
    return this.gutter + this.end + (position + 0.5) * this.column;
  }

  y(row: number): number {
    return this.header + (row + 0.5) * this.row;
  }

  get endY(): number {
    return this.y((Math.min(this.rows.count, 5) - 1) / 2);
  }

  /**
   * The line from a node in the column before, moved `offset` to one side.
   * Rows mean nothing for the start and stop nodes.
   */
  link(position: number, fromRow: number, toRow: number, offset = 0) {
    const [isFirst, isLast] = [position === 0, position === this.length];
    // With many rows, lines aimed at centres would be steep and pass behind other nodes.
    const aim = this.rows.count > 4 ? this.nodeWidth / 2 - 2 : 0;
    const [x, y] = [this.x(position - 1) + (isFirst ? 0 : aim), isFirst ? this.endY : this.y(fromRow)];
    const [dx, dy] = [this.x(position) - (isLast ? 0 : aim) - x, (isLast ? this.endY : this.y(toRow)) - y];
    const distance = Math.hypot(dx, dy);
    // Short of the corners, so that the line runs on under the node's rounded border.
    const inside = (isEnd: boolean) =>
      isEnd
        ? (this.endRadius - 3) / distance
        : Math.min((this.nodeWidth / 2 - 2 - aim) / dx, (this.nodeHeight / 2 - 2) / Math.abs(dy));
    const [from, to] = [inside(isFirst), 1 - inside(isLast)];
    const [left, down] = [(offset * dy) / distance, (offset * dx) / distance];
    return {
      x1: x + from * dx - left,
      y1: y + from * dy + down,
      x2: x + to * dx - left,
      y2: y + to * dy + down,
    };
  }
}

export const LONGEST_LABEL = 18;
