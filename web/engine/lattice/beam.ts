import { edgeScore, type Path, type Scores } from './scores';

/** A partial path: its last label, its score, and the hypothesis that it extends. */
export interface Hypothesis {
  label: number;
  score: number;
  parent?: Hypothesis;
}

export interface Beam {
  /** At each position, the partial paths that stay, best first. */
  kept: Hypothesis[][];
  /** The best extension that ends in each label, kept or not: its score, at `position * L + label`. */
  reached: Float64Array;
  /** That extension's previous label, or -1. */
  cameFrom: Int32Array;
  /** Empty if the beam ran into a dead end. */
  path: Int32Array;
  score: number;
}

/** Keeps the `width` best partial paths at each position. Several may end in the same label. */
export function beamSearch(scores: Scores, width: number): Beam {
  const { length, labelCount, node } = scores;
  const reached = new Float64Array(node.length).fill(-Infinity);
  const cameFrom = new Int32Array(node.length).fill(-1);
  const kept: Hypothesis[][] = [];
  for (let i = 0; i < length; i++) {
    const best: Hypothesis[] = [];
    for (const parent of i === 0 ? [undefined] : kept[i - 1]) {
      for (let label = 0, cell = i * labelCount; label < labelCount; label++, cell++) {
        const score = (parent ? parent.score + edgeScore(scores, i, parent.label, label) : 0) + node[cell];
        if (score > reached[cell]) [reached[cell], cameFrom[cell]] = [score, parent?.label ?? -1];
        if (!(score > (best[width - 1]?.score ?? -Infinity))) continue;
        best.splice(best.findLastIndex((other) => other.score >= score) + 1, 0, { label, score, parent });
        if (best.length > width) best.pop();
      }
    }
    kept.push(best);
  }

  const winner: Hypothesis | undefined = kept[length - 1][0];
  const labels: number[] = [];
  for (let step: Hypothesis | undefined = winner; step; step = step.parent) labels.push(step.label);
  return {
    kept,
    reached,
    cameFrom,
    path: Int32Array.from(labels).toReversed(),
    score: winner?.score ?? -Infinity,
  };
}

/** The first position at which no kept hypothesis follows `path`, or -1 if it stays on the beam. */
export function fallsOffAt({ kept }: Beam, path: Path): number {
  let follower: Hypothesis | undefined;
  for (const [position, hypotheses] of kept.entries()) {
    const parent = follower;
    follower = hypotheses.find((other) => other.parent === parent && other.label === path[position]);
    if (!follower) return position;
  }
  return -1;
}
