// One sequence through the BiLSTM and back: embeddings, an LSTM each way, and a linear layer to L scores.
import { range } from '../arrays';
import { placeRecord } from '../kernels/records';
import type { MemoryPlan, Workspace } from '../kernels/workspace';
import { EMBEDDING, type Shape } from './shape';

export type LayersLayout = ReturnType<typeof placeLayers>;

export function placeLayers(
  plan: MemoryPlan,
  { inputs, hidden, rowWidth, topWidth, outputWidth }: Shape,
  longest: number,
) {
  const grid = (width: number) => plan.reserve((longest + 1) * width, 4);
  return {
    lstms: range(2).map(() => ({
      // The fields of assembly/network.ts's Lstm, in order.
      ...placeRecord(plan, {
        inputs,
        hidden,
        rows: grid(rowWidth),
        gates: grid(4 * hidden),
        cells: grid(hidden),
        squashed: grid(hidden),
        rowGradients: grid(rowWidth),
        cellGradient: plan.reserve(hidden, 4),
      }),
      transposed: plan.reserve(rowWidth * 4 * hidden, 4),
    })),
    top: grid(topWidth),
    topGradients: grid(topWidth),
    outputTransposed: plan.reserve(topWidth * outputWidth, 4),
    scratch: plan.reserve(Math.max(4 * hidden, outputWidth), 4),
  };
}

/** Addresses of numbers that multiply each token's embeddings, and its LSTM outputs: 0 drops one. */
export interface Dropout {
  inputs: Int32Array;
  outputs: Int32Array;
}

export class Layers {
  private readonly all: Float32Array;

  constructor(
    private readonly workspace: Workspace,
    private readonly layout: LayersLayout,
    private readonly shape: Shape,
    private readonly weights: number,
  ) {
    this.all = new Float32Array(workspace.buffer);
  }

  /** `embeddings` holds each token's rows, column by column. The scores go to `out`. */
  forward(embeddings: Int32Array, out: number, dropout?: Dropout): void {
    const { kernels } = this.workspace;
    const { all, weights, layout } = this;
    const { inputs, hidden, rowWidth, topWidth, outputWidth, lstms, output } = this.shape;
    const columns = inputs / EMBEDDING;
    const n = embeddings.length / columns;
    layout.lstms.forEach((lstm, direction) => {
      const stepOf = (i: number) => (direction ? n - 1 - i : i);
      for (let i = 0; i < n; i++) {
        const row = lstm.rows + 4 * stepOf(i) * rowWidth;
        for (let c = 0; c < columns; c++)
          kernels.scale(row + 4 * c * EMBEDDING, 1, weights + 4 * embeddings[i * columns + c], EMBEDDING);
        if (dropout) kernels.multiply(row, row, dropout.inputs[i], inputs);
        all[row / 4 + inputs + hidden] = 1;
      }
      kernels.lstmForward(lstm.address, weights + 4 * lstms[direction], n);
      for (let i = 0; i < n; i++)
        kernels.scale(
          layout.top + 4 * (i * topWidth + direction * hidden),
          1,
          lstm.rows + 4 * ((stepOf(i) + 1) * rowWidth + inputs),
          hidden,
        );
    });
    for (let i = 0, row = layout.top; i < n; i++, row += 4 * topWidth) {
      if (dropout) kernels.multiply(row, row, dropout.outputs[i], 2 * hidden);
      all[row / 4 + 2 * hidden] = 1;
    }
    kernels.project(out, layout.top, weights + 4 * output, topWidth, outputWidth, n);
  }

  /** Must follow any change of the weights, before `backward`. */
  transposeWeights(): void {
    const { kernels } = this.workspace;
    const { hidden, rowWidth, topWidth, outputWidth, lstms, output } = this.shape;
    this.layout.lstms.forEach(({ transposed }, direction) =>
      kernels.transposeMatrix(transposed, this.weights + 4 * lstms[direction], rowWidth, 4 * hidden),
    );
    kernels.transposeMatrix(this.layout.outputTransposed, this.weights + 4 * output, topWidth, outputWidth);
  }

  /** After `forward` with the same arguments: adds to `gradient`, given the scores' gradients at `deltas`. */
  backward(embeddings: Int32Array, deltas: number, gradient: number, dropout?: Dropout): void {
    const { kernels } = this.workspace;
    const { top, topGradients, outputTransposed, scratch } = this.layout;
    const { inputs, hidden, rowWidth, topWidth, outputWidth, lstms, output } = this.shape;
    const columns = inputs / EMBEDDING;
    const n = embeddings.length / columns;
    kernels.addOuterProducts(gradient + 4 * output, top, deltas, topWidth, outputWidth, n, scratch);
    kernels.project(topGradients, deltas, outputTransposed, outputWidth, topWidth, n);
    for (let i = 0, row = topGradients; dropout && i < n; i++, row += 4 * topWidth)
      kernels.multiply(row, row, dropout.outputs[i], 2 * hidden);

    this.layout.lstms.forEach((lstm, direction) => {
      const first = topGradients + 4 * direction * ((n - 1) * topWidth + hidden);
      kernels.lstmBackward(lstm.address, lstm.transposed, n, first, direction ? -topWidth : topWidth);
      kernels.addOuterProducts(
        gradient + 4 * lstms[direction],
        lstm.rows,
        lstm.gates,
        rowWidth,
        4 * hidden,
        n,
        scratch,
      );
      for (let i = 0; i < n; i++) {
        const row = lstm.rowGradients + 4 * (direction ? n - 1 - i : i) * rowWidth;
        if (dropout) kernels.multiply(row, row, dropout.inputs[i], inputs);
        for (let c = 0; c < columns; c++) {
          const embedding = gradient + 4 * embeddings[i * columns + c];
          kernels.addScaled(embedding, embedding, 1, row + 4 * c * EMBEDDING, EMBEDDING);
        }
      }
    });
  }
}
