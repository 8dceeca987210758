// Numbers in, numbers out. Memory is laid out by web/engine/kernels.
export {
  bestPredecessor,
  edgeMarginals,
  forwardBackward,
  maxOverEdges,
  sumOverEdges,
  viterbi,
} from './lattice';
export { splitRows } from './cells';
export { buildTrie } from './trie';
export { decodeAll, scoreSequence } from './scores';
export { addCounts, addGradient } from './gradient';
export { adam, addOuterProducts, lstmBackward, lstmForward, project, transposeMatrix } from './network';
export { scaleWeights } from './scaling';
export { addDualCounts, dualSteps, startDuals } from './dual';
export { findRepeats } from './repeats';
export * from './vectors';

/** The first byte past the kernels' own constant tables. */
export function firstFreeByte(): usize {
  return __heap_base;
}
