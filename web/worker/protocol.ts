// What crosses between the page and the worker. All of it is plain data.
import type { Format, Layout, Reading } from '../engine/data/formats/format';
import type { Warning } from '../engine/data/warnings';
import type { Problem } from '../engine/errors';
import type { DataShape } from '../engine/experiments/suggest';
import type { Fault } from '../engine/features/syntax';
import type { Scheme, SchemeName } from '../engine/labels/scheme';
import type { Predictions, TestSet } from '../engine/metrics/compare';
import type { SentenceModel } from '../engine/model/sentence';
import type { StopReason } from '../engine/training/optimiser';
import type { ModelKind, Settings } from '../engine/training/settings';
import type { Iteration, Part } from '../engine/training/trainer';

export type { Part };

export interface DataInputs {
  data: string;
  test: string;
  reading: Reading;
  /** The share of the training data held out for testing, in place of the test text. 0 trains on all of it. */
  split: number;
  seed: number;
}

export interface Inputs extends DataInputs {
  template: string;
  settings: Settings;
}

export interface DataReport {
  format: Format;
  layout: Layout;
  sentences: number;
  tokens: number;
  labels: { name: string; count: number }[];
  scheme?: SchemeName;
  shape: DataShape;
  test?: { sentences: number; tokens: number };
  testProblem?: Problem;
  warnings: Warning[];
}

export interface TemplateReport {
  faults: (Fault & { line: number })[];
  /** What else would stop a run. */
  problem?: Problem;
  /** Roughly the multiply-adds in one pass of training. Absent if a run could not start. */
  passWork?: number;
  size?: {
    lines: { line: number; strings: number; weights: number }[];
    weights: number;
    bytes: number;
  };
}

/** What is kept of a finished run, beside its curves. */
export interface RunResult {
  dataId: string;
  tested?: Predictions & { testSet: TestSet; measure: 'F1' | 'accuracy'; score: number };
}

export interface ModelInfo {
  /** Differs from every earlier model's. */
  id: number;
  kind: ModelKind;
  origin: 'trained' | 'opened';
  labels: string[];
  weightCount: number;
  scheme?: Scheme;
  /** How many sentences the lattice can choose from. */
  sentences: Record<Part, number>;
  /** The parts that have gold labels. */
  labelled: Part[];
  /** How many trained it. */
  threads?: number;
  /** Whether its run went on from the one before, and not from zero. */
  isWarm?: boolean;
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
  /** Comes with the last update. */
  result?: RunResult;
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
