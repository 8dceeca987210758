import { InputError } from '../errors';
import { padded } from '../kernels/records';
import type { MemoryPlan } from '../kernels/workspace';
import { t } from '../language';
import { LIMITS } from '../limits';
import { grouped, inBytes } from '../wording';
import { LineSearch, type Pair } from './line-search';
import type { Objective } from './objective';

export function reserveBfgsMatrix(plan: MemoryPlan, size: number): number {
  if (size > LIMITS.bfgsWeights) {
    throw new InputError(
      'settings',
      t`BFGS would need a matrix of ${grouped(size)} × ${grouped(size)} numbers, ${inBytes(4 * size ** 2)}; its limit is ${grouped(LIMITS.bfgsWeights)} weights. L-BFGS exists for this reason`,
    );
  }
  return plan.reserve(padded(size) ** 2, 4);
}

/** Full BFGS from the identity. It keeps the inverse of the Hessian's estimate, so a direction is one product. */
export class Bfgs extends LineSearch {
  readonly name = 'BFGS';
  private readonly pair: Pair;
  private readonly product: number;
  private readonly width: number;

  constructor(
    objective: Objective,
    [direction, s, y, product]: number[],
    private readonly inverse: number,
    tolerance: number,
  ) {
    super(objective, direction, tolerance);
    this.pair = { s, y, curvature: 0 };
    this.product = product;
    this.width = padded(objective.vectors.size);
    this.forget();
  }

  protected aim(): void {
    const { direction, width, inverse } = this;
    const { kernels } = this.objective.workspace;
    kernels.project(direction, this.objective.vectors.slope, inverse, width, width, 1);
    kernels.scale(direction, -1, direction, width);
  }

  protected takePair(): Pair {
    return this.pair;
  }

  // H += (1 + y'Hy / s'y) s s' / s'y - (Hy s' + s y'H) / s'y
  protected learn({ s, y, curvature }: Pair): void {
    if (!(curvature > 0)) return;
    const { workspace } = this.objective;
    const { kernels } = workspace;
    const { product, width, inverse } = this;
    kernels.project(product, y, inverse, width, width, 1);
    const stretch = 1 + kernels.dot(y, product, width) / curvature;
    const [steps, products] = [workspace.floats(s, width), workspace.floats(product, width)];
    for (let k = 0, row = inverse; k < width; k++, row += 4 * width) {
      kernels.addScaled(row, row, (stretch * steps[k] - products[k]) / curvature, s, width);
      kernels.addScaled(row, row, -steps[k] / curvature, product, width);
    }
  }

  protected forget(): void {
    const matrix = this.objective.workspace.floats(this.inverse, this.width ** 2).fill(0);
    for (let k = 0; k < this.width; k++) matrix[k * (this.width + 1)] = 1;
  }
}
