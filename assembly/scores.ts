// From a CRF's weights to a lattice's scores, summed in f64.
import { viterbi } from './lattice';
import { at4, at8, FeatureTable, int, Lattice } from './memory';

export function scoreSequence(
  lattice: Lattice,
  table: FeatureTable,
  sequence: i32,
  weights: usize,
  scale: f64,
): void {
  const L = table.labelCount;
  const first = int(table.sequenceStarts, sequence);
  lattice.length = int(table.sequenceStarts, sequence + 1) - first;
  lattice.edgeGroup = at4(table.edgeGroup, first);
  for (let i = 0; i < lattice.length; i++) {
    sumWeights(
      at8(lattice.node, i * L),
      L,
      weights,
      table.nodeFeatures,
      at4(table.nodeStarts, first + i),
      scale,
    );
  }
  const firstGroup = int(table.groupStarts, sequence);
  for (let g = firstGroup; g < int(table.groupStarts, sequence + 1); g++) {
    const matrix = at8(lattice.edges, (g - firstGroup) * L * L);
    sumWeights(matrix, L * L, weights, table.edgeFeatures, at4(table.edgeStarts, g), scale);
  }
}

/** Writes the Viterbi label of every token of every `stride`th sequence from `first` up to `end` into `labels`. */
export function decodeAll(
  lattice: Lattice,
  table: FeatureTable,
  first: i32,
  end: i32,
  stride: i32,
  weights: usize,
  scale: f64,
  labels: usize,
): void {
  for (let sequence = first; sequence < end; sequence++) {
    if (sequence % stride != 0) continue;
    scoreSequence(lattice, table, sequence, weights, scale);
    viterbi(lattice);
    memory.copy(at4(labels, int(table.sequenceStarts, sequence)), lattice.path, lattice.length << 2);
  }
}

// Eight values at a time. The overhang lands on the next row, which is written afterwards.
function sumWeights(out: usize, width: i32, weights: usize, features: usize, range: usize, scale: f64): void {
  const factor = f64x2.splat(scale);
  const end = at4(features, int(range, 1));
  for (let k = 0; k < width; k += 8) {
    let sum0 = f64x2.splat(0);
    let sum1 = sum0;
    let sum2 = sum0;
    let sum3 = sum0;
    for (let feature = at4(features, int(range, 0)); feature < end; feature += 4) {
      const p = at4(weights, load<i32>(feature) + k);
      sum0 = f64x2.add(sum0, f64x2.promote_low_f32x4(v128.load64_zero(p)));
      sum1 = f64x2.add(sum1, f64x2.promote_low_f32x4(v128.load64_zero(p, 8)));
      sum2 = f64x2.add(sum2, f64x2.promote_low_f32x4(v128.load64_zero(p, 16)));
      sum3 = f64x2.add(sum3, f64x2.promote_low_f32x4(v128.load64_zero(p, 24)));
    }
    v128.store(at8(out, k), f64x2.mul(sum0, factor));
    v128.store(at8(out, k), f64x2.mul(sum1, factor), 16);
    v128.store(at8(out, k), f64x2.mul(sum2, factor), 32);
    v128.store(at8(out, k), f64x2.mul(sum3, factor), 48);
  }
}
