// Numbers in, numbers out. Memory is laid out by web/engine/kernels.
export { bestPredecessor, edgeMarginals, forwardBackward, viterbi } from './lattice';
export { decodeAll, scoreSequence } from './scores';
export { addGradient } from './gradient';
export { dualSteps, startDuals } from './dual';
export * from './vectors';

/** The first byte past the kernels' own constant tables. */
export function firstFreeByte(): usize {
  return __heap_base;
}
