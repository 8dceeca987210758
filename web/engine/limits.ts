/** What the workbench refuses to go past. docs/limits.md gives the reasons. */
export const LIMITS = {
  textBytes: 200e6,
  textModelBytes: 500e6,
  projectFileBytes: 500e6,
  tokens: 5e6,
  /** Tokens times template lines. */
  firings: 150e6,
  featureStringBytes: 1e9,
  memoryBytes: 3.5e9,
  /** Of one sentence in the page's lattice. */
  latticeCells: 1e6,
  latticeEdges: 1e8,
  bfgsWeights: 5000,
  bestPaths: 10_000,
};
