import { create } from 'zustand';
import type { Problem } from '../../engine/errors';
import type { StopReason } from '../../engine/training/optimiser';
import type { CurvePoint, ModelInfo } from '../../worker/protocol';
import type { Sources } from '../project/store';

interface RunState {
  model?: ModelInfo;
  /** What the model was trained from, or opened beside. */
  sources?: Sources;
  /** What the latest request was made from, whether or not it gave a model. */
  asked?: Sources;
  /** The kept run that gave the model. */
  runId?: string;
  /** The name of an opened model's file. */
  fileName?: string;
  /** What the worker has been asked to do, and has not yet answered. */
  preparing?: string;
  state: 'running' | 'paused' | 'stopped';
  stop?: StopReason;
  progress: number;
  /** One for each iteration. */
  points: CurvePoint[];
  slow: boolean;
  /** Why the last request was refused. */
  problem?: Problem;
}

export const useRun = create<RunState>(() => ({ state: 'stopped', progress: 0, points: [], slow: false }));
