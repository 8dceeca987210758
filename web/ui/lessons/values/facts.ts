import type { Metrics } from '../../../engine/metrics/score';
import type { summariseWeights } from '../../../engine/model/weights';
import type { CurvePoint, ModelInfo, TemplateReport } from '../../../worker/protocol';
import type { useCompare } from '../../compare/store';
import type { Study } from '../../experiments/store';
import type { Analysis } from '../../lattice/analysis';
import type { Options } from '../../project/schema';

/** All that a lesson can quote, at one moment. A part is absent while the workbench lacks it. */
export interface Facts {
  /** The sentence in the lattice, with its edits and conditions. */
  analysis?: Analysis;
  beamWidth: number;
  rate: number;
  options?: Options;
  model?: ModelInfo;
  points?: CurvePoint[];
  size?: TemplateReport['size'];
  /** On the test data, or without any, on the training data. */
  metrics?: Metrics;
  weights?: ReturnType<typeof summariseWeights> & { transitions?: Float32Array };
  compare?: Pick<ReturnType<typeof useCompare.getState>, 'models' | 'race' | 'landscape'>;
  sweep?: Study;
}

/** The facts now, and once a question is answered, as they were when it was asked. */
export interface Moments {
  now: Facts;
  before?: Facts;
}
