type Address = number;

/** The exports of assembly/index.ts. */
export interface Kernels {
  firstFreeByte(): Address;

  splitRows(cells: Address, length: number, tabsOnly: boolean): number;
  buildTrie(trie: Address): number;

  forwardBackward(lattice: Address): number;
  viterbi(lattice: Address): number;
  bestPredecessor(lattice: Address, position: number, label: number): number;
  edgeMarginals(out: Address, alpha: Address, edges: Address, suffix: Address, labelCount: number): void;

  sumOverEdges(out: Address, from: Address, edges: Address, labelCount: number, backward: boolean): void;
  maxOverEdges(out: Address, from: Address, edges: Address, labelCount: number): void;

  scoreSequence(lattice: Address, table: Address, sequence: number, weights: Address, scale: number): void;
  decodeAll(
    lattice: Address,
    table: Address,
    first: number,
    end: number,
    stride: number,
    weights: Address,
    scale: number,
    labels: Address,
  ): void;

  addGradient(
    marginals: Address,
    table: Address,
    first: number,
    end: number,
    weights: Address,
    gradient: Address,
    exact: boolean,
    nodes: Address,
    edges: Address,
    divergences: Address,
  ): number;
  addCounts(
    marginals: Address,
    table: Address,
    sequence: number,
    weights: Address,
    target: Address,
    factor: number,
    observed: number,
  ): number;
  scaleWeights(
    out: Address,
    weights: Address,
    observed: Address,
    expected: Address,
    stride: number,
    totals: Address,
    groups: number,
    stiffness: number,
    count: number,
    scratch: Address,
  ): void;
  findRepeats(rows: Address, first: number, end: number): void;
  startDuals(table: Address, nodes: Address, edges: Address, first: number, end: number, share: number): void;
  addDualCounts(
    table: Address,
    nodes: Address,
    edges: Address,
    first: number,
    end: number,
    target: Address,
    factor: number,
  ): void;
  dualSteps(
    marginals: Address,
    table: Address,
    nodes: Address,
    edges: Address,
    sequences: Address,
    count: number,
    weights: Address,
    unshrunk: Address,
    threshold: number,
    stiffness: number,
    boldness: number,
    divergences: Address,
    exchange: Address,
  ): void;

  project(out: Address, rows: Address, matrix: Address, inWidth: number, outWidth: number, n: number): void;
  addOuterProducts(
    gradient: Address,
    rows: Address,
    deltas: Address,
    inWidth: number,
    outWidth: number,
    n: number,
    scratch: Address,
  ): void;
  transposeMatrix(out: Address, matrix: Address, height: number, width: number): void;
  lstmForward(lstm: Address, weights: Address, n: number): void;
  lstmBackward(
    lstm: Address,
    transposed: Address,
    n: number,
    outputGradients: Address,
    outputStride: number,
  ): void;
  adam(
    weights: Address,
    gradient: Address,
    mean: Address,
    square: Address,
    count: number,
    rate: number,
  ): void;

  multiply(out: Address, x: Address, y: Address, count: number): void;
  dot(x: Address, y: Address, count: number): number;
  sumOfMagnitudes(x: Address, count: number): number;
  scale(out: Address, factor: number, x: Address, count: number): void;
  addScaled(out: Address, x: Address, factor: number, y: Address, count: number): void;
  addScaledAndDot(
    out: Address,
    scaling: number,
    factor: number,
    y: Address,
    z: Address,
    count: number,
  ): number;
  clear(out: Address, count: number): void;
  absorb(out: Address, x: Address, count: number): void;
  shrink(out: Address, x: Address, amount: number, count: number): void;
  pseudoGradient(out: Address, gradient: Address, weights: Address, l1: number, count: number): void;
  stepWithinOrthant(
    out: Address,
    from: Address,
    step: number,
    direction: Address,
    slope: Address,
    count: number,
  ): void;
}

let compiled: WebAssembly.Module | undefined;

/** Call once, with the bytes of kernels.wasm, before anything else in the engine computes. */
export async function installKernels(bytes: BufferSource): Promise<void> {
  compiled = await WebAssembly.compile(bytes);
}

export function instantiateKernels(memory: WebAssembly.Memory, module = compiled): Kernels {
  if (!module) throw new Error('The kernels are not installed');
  return new WebAssembly.Instance(module, { env: { memory } }).exports as unknown as Kernels;
}
