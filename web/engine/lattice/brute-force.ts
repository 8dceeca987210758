import { argmax } from '../arrays';
import { pathScore, type Scores } from './scores';

export const MOST_LISTED_PATHS = 100_000;

/** The path with this number, counting in base L with the first position highest. */
export function pathNumbered({ length, labelCount }: Scores, number: number): Int32Array {
  const path = new Int32Array(length);
  for (let i = length - 1; i >= 0; i--, number = Math.floor(number / labelCount))
    path[i] = number % labelCount;
  return path;
}

/** Every path's score, by its number, and their log-sum-exp, found without any recursion. */
export function scoreAllPaths(scores: Scores): { pathScores: Float64Array; logZ: number } | undefined {
  const count = scores.labelCount ** scores.length;
  if (count > MOST_LISTED_PATHS) return undefined;
  const pathScores = Float64Array.from({ length: count }, (_, number) =>
    pathScore(scores, pathNumbered(scores, number)),
  );
  return { pathScores, logZ: logSumExp(pathScores) };
}

export function logSumExp(logs: Float64Array): number {
  const largest = logs[argmax(logs)] ?? -Infinity;
  if (largest === -Infinity) return largest;
  return largest + Math.log(logs.reduce((sum, log) => sum + Math.exp(log - largest), 0));
}
