import { range } from '../../../engine/arrays';
import { t } from '../../../engine/language';
import { logSumExp } from '../../../engine/lattice/brute-force';
import { logAt } from '../../../engine/lattice/inference';
import { edgeScore } from '../../../engine/lattice/scores';
import { added, expNum, latexText, logNum } from '../../common/latex';
import { clipped } from '../../common/numbers';
import type { Subject } from '../readings';
import type { EdgeTarget, NodeTarget } from '../target';

export interface Explanation {
  general: string;
  filled: string;
  inputs: (NodeTarget | EdgeTarget)[];
}

export const RESULT_DIGITS = 7;
export const tex = String.raw;

const MOST_TERMS = 4;
const MOST_LIT = 8;

/** One sentence's quantities, and how to write them on the view's scale. Positions are shown from 1. */
export class Notation {
  readonly analysis;
  readonly scale;
  readonly isLog;
  readonly labels: number[];
  /** Under pins and bans, Z sums only the paths that meet them. */
  readonly z: string;

  constructor(readonly subject: Subject) {
    this.analysis = subject.analysis;
    this.scale = subject.scale;
    this.isLog = subject.scale === 'log';
    this.labels = range(this.analysis.labelCount);
    this.z = this.analysis.free === this.analysis ? 'Z' : `Z_{${latexText(t`conditions`)}}`;
  }

  u = (i: number, b: number) => this.analysis.scores.node[i * this.labels.length + b];
  t = (i: number, a: number, b: number) => edgeScore(this.analysis.scores, i, a, b);
  logPsi = (i: number, a: number, b: number) => this.t(i, a, b) + this.u(i, b);
  logAlpha = (i: number, b: number) => logAt(this.analysis.posterior.alpha, i, b);
  logBeta = (i: number, b: number) => logAt(this.analysis.posterior.beta, i, b);
  columnTotal = (log: (label: number) => number) => logSumExp(Float64Array.from(this.labels, log));

  probability({ position, label, ...rest }: NodeTarget | EdgeTarget): number {
    const { analysis, labels } = this;
    return rest.kind === 'edge'
      ? analysis.edgeMarginals(position)[rest.previous * labels.length + label]
      : analysis.marginal(position, label);
  }

  name = (label: number) => latexText(clipped(this.analysis.labels[label], 12));
  at = (symbol: string, i: number, ...labels: number[]) =>
    `${symbol}_{${i + 1}}(${labels.map(this.name).join(',')})`;
  result = (log: number) => `\\mathbf{${this.isLog ? logNum(log, 6) : expNum(log, RESULT_DIGITS)}}`;
  product = (logs: number[]) =>
    this.isLog ? `\\exp(${added(logs)})` : logs.map((log) => expNum(log)).join(' \\times ');
  logsOf = (factors: string[]) => factors.map((factor) => `\\log ${factor}`).join(' + ');

  event(target: NodeTarget | EdgeTarget): string {
    const before = target.kind === 'edge' ? `y_{${target.position}}{=}${this.name(target.previous)},\\,` : '';
    return `P(${before}y_{${target.position + 1}}{=}${this.name(target.label)}${this.z === 'Z' ? '' : ` \\mid ${latexText(t`conditions`)}`})`;
  }

  /** The largest terms in label order, each above its label; and the labels to light. */
  terms(
    labels: number[],
    logsOf: (label: number) => number[],
    write: (logs: number[], label: number) => string,
    joiner: string,
  ) {
    const sizes = new Map(labels.map((label) => [label, logsOf(label).reduce((sum, log) => sum + log)]));
    const shown = labels
      .toSorted((a, b) => sizes.get(b)! - sizes.get(a)! || 0)
      .slice(0, labels.length > MOST_TERMS ? MOST_TERMS - 1 : MOST_TERMS);
    const parts = shown
      .toSorted((a, b) => a - b)
      .map((label) => `\\underset{${this.name(label)}}{${write(logsOf(label), label)}}`);
    if (shown.length < labels.length) parts.push(latexText(t`${labels.length - shown.length} smaller`));
    return { text: parts.join(joiner), lit: labels.length <= MOST_LIT ? labels : shown };
  }
}
