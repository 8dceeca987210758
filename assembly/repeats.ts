// A repeat is a feature that fires on several rows of one sequence. Its weights move by the sum of those rows.
import { at4, DualRows, int, setInt } from './memory';
import { gatherRows } from './rows';
import { total } from './simd';

/** Fills soleCounts, repeatStarts and repeats for the sequences from `first` up to `end`. */
export function findRepeats(rows: DualRows, first: i32, end: i32): void {
  // Features lie at least a width apart, so they still differ after this shift.
  const shift = 31 - clz(rows.width);
  const features = rows.features;
  // Within a sequence: first how often a feature fires, then, negated, where its next row goes.
  const tallies = rows.tallies;
  const repeats = rows.repeats;
  // What the sequences before these need, at most.
  const firings = int(rows.featureStarts, int(rows.rowStarts, first));
  let next = firings + (firings >> 1) + first;
  for (let sequence = first; sequence < end; sequence++) {
    const firstRow = int(rows.rowStarts, sequence);
    const endRow = int(rows.rowStarts, sequence + 1);
    const from = int(rows.featureStarts, firstRow);
    const to = int(rows.featureStarts, endRow);
    setInt(rows.repeatStarts, sequence, next);
    for (let k = from; k < to; k++) setInt(tallies, int(features, k) >> shift, 0);
    for (let k = from; k < to; k++) {
      const slot = int(features, k) >> shift;
      setInt(tallies, slot, int(tallies, slot) + 1);
    }
    for (let row = firstRow, k = from; row < endRow; row++) {
      let sole = 0;
      for (const rowEnd = int(rows.featureStarts, row + 1); k < rowEnd; k++) {
        const slot = int(features, k) >> shift;
        let tally = int(tallies, slot);
        if (tally == 1) {
          sole++;
          continue;
        }
        if (tally > 1) {
          setInt(repeats, next, tally);
          next += tally + 1;
          tally -= next;
        }
        setInt(repeats, -tally, (row - firstRow) * rows.stride);
        setInt(tallies, slot, tally - 1);
      }
      setInt(rows.soleCounts, row, sole);
    }
    setInt(repeats, next++, 0);
  }
}

/** The squared length of the change in feature counts that `change` stands for. */
export function squaredMove(rows: DualRows, sequence: i32): f64 {
  const first = int(rows.rowStarts, sequence);
  const width = rows.width;
  const sum = rows.sum;
  const changes = rows.change;
  let move = f32x4.splat(0);
  for (let row = first, change = changes; row < int(rows.rowStarts, sequence + 1); row++) {
    const sole = f32x4.splat(<f32>int(rows.soleCounts, row));
    move = f32x4.add(move, f32x4.mul(sole, inline.always(squares(change, width))));
    change = at4(change, rows.stride);
  }
  let repeat = at4(rows.repeats, int(rows.repeatStarts, sequence));
  for (let count = load<i32>(repeat); count > 0; count = load<i32>(repeat)) {
    inline.always(gatherRows(sum, width, changes, repeat + 4, count));
    move = f32x4.add(move, inline.always(squares(sum, width)));
    repeat = at4(repeat, count + 1);
  }
  return total(move);
}

function squares(row: usize, width: i32): v128 {
  let sum = f32x4.splat(0);
  for (let p = row, end = at4(row, width); p < end; p += 16)
    sum = f32x4.add(sum, f32x4.mul(v128.load(p), v128.load(p)));
  return sum;
}
