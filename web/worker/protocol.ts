// What crosses between the page and the worker. All of it is plain data.
import type { Problem } from '../engine/errors';
import type { Scheme } from '../engine/labels/scheme';
import type { SentenceModel } from '../engine/model/sentence';
import type { StopReason } from '../engine/training/optimiser';
import type { Settings } from '../engine/training/settings';
import type { Iteration } from '../engine/training/training';

export type Part = 'train' | 'test';

export interface Inputs {
  data: string;
  test: string;
  template: string;
  settings: Settings;
  /** The share of the training data held out for testing, in place of the test text. 0 trains on all of it. */
  split: number;
}

export interface ModelInfo {
  /** Differs from every earlier model's. */
  id: number;
  origin: 'trained' | 'opened';
  labels: string[];
  weightCount: number;
  scheme?: Scheme;
  /** How many sentences the lattice can choose from. */
  sentences: Record<Part, number>;
  /** Why the test data was left out. */
  testProblem?: Problem;
}

export interface CurvePoint extends Iteration {
  seconds: number;
  trainAccuracy?: number;
  testAccuracy?: number;
}

export interface RunUpdate {
  modelId: number;
  state: 'running' | 'paused' | 'stopped';
  stop?: StopReason;
  /** How much of the current iteration is done, from 0 to 1. */
  progress: number;
  /** New points. One with a known iteration replaces the old. */
  points: CurvePoint[];
}

export interface Pace {
  paused: boolean;
  slow: boolean;
}

export type SentenceChoice = { part: Part; index: number } | { part: 'typed'; text: string };

export interface Sentence extends SentenceModel {
  modelId: number;
  choice: SentenceChoice;
  /** The tokens' lines in the text that they came from. */
  source?: { text: 'data' | 'test'; lines: Int32Array };
  /** The past iteration whose weights these are. Absent for the latest. */
  iteration?: number;
  /** How many typed tokens had columns filled in from the training data. */
  completed: number;
}
