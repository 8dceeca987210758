import { IntList } from '../arrays';
import { type Random, seededRandom, shuffle } from '../random';

const EVEN_SHARE = 0.2;

/** The order of dual ascent's steps. Sequences that are far from the model's marginals are visited more often. */
export class Visits {
  private readonly random: Random;
  /** The visits that each sequence is owed. */
  private readonly credit: Float64Array;
  private readonly lengths: Int32Array;

  constructor(
    private readonly sequenceStarts: Int32Array,
    seed: number,
  ) {
    this.random = seededRandom(seed);
    this.lengths = sequenceStarts.subarray(1).map((end, s) => end - sequenceStarts[s]);
    this.credit = Float64Array.from(this.lengths, this.random);
  }

  /** About one pass's worth of tokens, in random order. With no divergences yet, every sequence once. */
  next(divergences: Float32Array): Int32Array {
    const { credit, lengths } = this;
    const tokenCount = this.sequenceStarts[lengths.length];
    const needs = new Float64Array(lengths.length);
    let total = 0;
    for (let s = 0; s < lengths.length; s++) {
      needs[s] = Math.sqrt(divergences[s] / lengths[s]) + 1e-12;
      total += needs[s] * lengths[s];
    }
    const visits = new IntList(lengths.length);
    for (let s = 0; s < lengths.length; s++) {
      credit[s] += EVEN_SHARE + ((1 - EVEN_SHARE) * needs[s] * tokenCount) / total;
      for (; credit[s] >= 1; credit[s]--) visits.push(s);
    }
    return shuffle(visits.toArray(), this.random);
  }
}
