import type { FeatureSpace } from '../features/space';

/** A linear-chain CRF, laid out as in a CRF++ model file. */
export interface Model extends FeatureSpace {
  weights: Float32Array;
}
