// A greedy search for template lines. Each round adds the line that lowers the development loss most.
// A line's gain shrinks as others are added, so old gains are upper guesses: a round tries the most
// promising lines again, and stops once the best of them beats every old gain that is left.
import { range } from '../arrays';
import * as recipes from '../features/recipes';
import type { RunTrials, Trial, TrialResult } from './trial';

export interface Suggestion {
  recipe: recipes.Recipe;
  /** With this line and all suggested before it. */
  result: TrialResult;
  before: TrialResult;
}

export interface DataShape {
  /** Not counting the label. */
  columns: number;
  /** Single characters have no affixes. */
  byCharacter: boolean;
  tokens: number;
}

const MOST_LINES = 20;
const MOST_COLUMNS = 6;
// A line must lower the development loss by this share.
const LEAST_GAIN = 0.002;
// Fixed, so that the search is the same on any number of cores.
const BATCH = 4;
const LARGE_DATA = 50_000;

export function candidatesFor({ columns, byCharacter }: Omit<DataShape, 'tokens'>): recipes.Recipe[] {
  const all = range(Math.min(columns, MOST_COLUMNS));
  const spelling = [
    recipes.lowerCase(),
    ...recipes.affixes('last', [1, 2, 3, 4]),
    ...recipes.affixes('first', [1, 2, 3]),
    ...[-1, 1].flatMap((row) => [...recipes.affixes('last', [2], row), recipes.shapes(row)[0]]),
  ];
  return [
    recipes.TRANSITIONS,
    recipes.BIAS,
    ...all.flatMap((column) => [
      ...recipes.windowOf(column),
      ...recipes.pairsOf(column),
      ...recipes.triplesOf(column),
    ]),
    ...all.slice(1).flatMap((column) => [-1, 0, 1].map((row) => recipes.across(row, column))),
    ...(byCharacter
      ? [-1, 0, 1].flatMap((row) => recipes.shapes(row).slice(2, 4))
      : [...spelling, ...recipes.shapes()]),
  ];
}

export async function* suggestLines(
  base: Trial,
  shape: DataShape,
  forCrfpp: boolean,
  run: RunTrials,
): AsyncGenerator<Suggestion> {
  // On large data the held-out figures settle well before the objective does.
  const settings =
    shape.tokens < LARGE_DATA
      ? base.settings
      : { ...base.settings, tolerance: Math.max(base.settings.tolerance, 0.01) };
  let { template } = base;
  let [current] = await run([{ template, settings }]);
  const candidates = candidatesFor(shape).filter(({ body }) => !forCrfpp || !/%[^x]/.test(body));
  const pool = recipes
    .missingFrom(template, candidates)
    .map((recipe) => ({ recipe, gain: Infinity, round: -1, result: current }));

  for (let round = 0; round < MOST_LINES; round++) {
    for (;;) {
      pool.sort((a, b) => b.gain - a.gain || 0);
      if (pool.length === 0 || pool[0].gain < LEAST_GAIN) return;
      if (pool[0].round === round) break;
      const batch = pool.filter((entry) => entry.round < round).slice(0, round === 0 ? pool.length : BATCH);
      const results = await run(
        batch.map(({ recipe }) => ({ template: recipes.withRecipes(template, [recipe]), settings })),
      );
      batch.forEach((entry, k) =>
        Object.assign(entry, { round, result: results[k], gain: 1 - results[k].loss / current.loss }),
      );
    }
    const { recipe, result } = pool.shift()!;
    yield { recipe, result, before: current };
    template = recipes.withRecipes(template, [recipe]);
    current = result;
  }
}
