import type { BestPath } from './inference';
import { edgeScore, type Scores } from './scores';

/** The path that follows `parent` after `position`, has `label` there, and the best way to it before. */
interface Detour {
  parent: Int32Array;
  position: number;
  label: number;
  /** How far its score is below the best path's. */
  regret: number;
}

/**
 * The `count` best paths, exactly, best first. Every path is one detour from exactly one better path, so
 * each path found offers its detours to a shortlist: count x n x L steps, however many paths tie.
 */
export function bestPaths(scores: Scores, best: BestPath, count: number): Int32Array[] {
  if (best.score === -Infinity) return [];
  const { length, labelCount } = scores;
  const paths: Int32Array[] = [];
  const shortlist: Detour[] = [{ parent: best.path, position: length, label: 0, regret: 0 }];

  while (paths.length < count && shortlist.length > 0) {
    const detour = shortlist.shift()!;
    const path = follow(detour, best, labelCount);
    paths.push(path);
    const room = count - paths.length;
    for (let position = detour.position - 1; position >= 0 && room > 0; position--) {
      const reach = (label: number) =>
        best.delta.relative[position * labelCount + label] +
        (position + 1 < length ? edgeScore(scores, position + 1, label, path[position + 1]) : 0);
      const taken = reach(path[position]);
      for (let label = 0; label < labelCount; label++) {
        const regret = detour.regret + (taken - reach(label));
        if (label === path[position] || !(regret < (shortlist[room - 1]?.regret ?? Infinity))) continue;
        const place = shortlist.findLastIndex((other) => other.regret <= regret) + 1;
        shortlist.splice(place, 0, { parent: path, position, label, regret });
        if (shortlist.length > room) shortlist.pop();
      }
    }
  }
  return paths;
}

function follow(
  { parent, position, label }: Detour,
  { backPointers }: BestPath,
  labelCount: number,
): Int32Array {
  const path = parent.slice();
  if (position === path.length) return path;
  path[position] = label;
  for (let i = position; i > 0; i--) path[i - 1] = backPointers[i * labelCount + path[i]];
  return path;
}
