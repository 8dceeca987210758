const BUDGET_BYTES = 256e6;

/** The weights of past iterations, in bounded memory. When it is full, late iterations thin out first. */
export class Checkpoints {
  private readonly saved = new Map<number, Float32Array>();
  private start?: Float32Array;
  private readonly capacity: number;

  constructor(
    private readonly weightCount: number,
    budgetBytes = BUDGET_BYTES,
  ) {
    this.capacity = Math.min(2000, Math.floor(budgetBytes / (4 * weightCount)));
  }

  /** Iteration 0 is always kept. Unless it was added, it is all zeros, and takes no room. */
  get iterations(): number[] {
    return [0, ...this.saved.keys()];
  }

  add(iteration: number, weights: Float32Array): void {
    if (iteration === 0) this.start = weights.slice();
    if (iteration === 0 || this.capacity === 0) return;
    if (this.saved.size < this.capacity) return void this.saved.set(iteration, weights.slice());

    // Weights change most at the start, so gaps are measured as ratios. The newcomer may be the one to go.
    const all = [...this.iterations, iteration, iteration + 1];
    const gapLeft = (k: number) => (all[k + 1] + 1) / (all[k - 1] + 1);
    let leaving = all.length - 2;
    for (let k = 1; k < all.length - 2; k++) if (gapLeft(k) < gapLeft(leaving)) leaving = k;
    const reused = this.saved.get(all[leaving]);
    if (!reused) return;
    this.saved.delete(all[leaving]);
    reused.set(weights);
    this.saved.set(iteration, reused);
  }

  /** The kept iteration nearest to the one asked for. */
  nearest(wanted: number): { iteration: number; weights: Float32Array } {
    const iteration = this.iterations.reduce((best, other) =>
      Math.abs(other - wanted) < Math.abs(best - wanted) ? other : best,
    );
    return {
      iteration,
      weights: this.saved.get(iteration) ?? this.start ?? new Float32Array(this.weightCount),
    };
  }
}
