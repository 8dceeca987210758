// For whatever is pointed at: its formula, the same with the real numbers, and the inputs to light.
import { range } from '../../../engine/arrays';
import { logSumExp } from '../../../engine/lattice/brute-force';
import { logAt, type ShiftedGrid } from '../../../engine/lattice/inference';
import { edgeScore, rowAt } from '../../../engine/lattice/scores';
import { firingsAt } from '../../../engine/model/sentence';
import type { Subject } from '../readings';
import { edgeAt, type EdgeTarget, nodeAt, type NodeTarget, type Target } from '../target';
import { added, expNum, latexText, num } from '../../common/latex';

export interface Explanation {
  general: string;
  filled: string;
  inputs: (NodeTarget | EdgeTarget)[];
}

const MOST_TERMS = 4;
const RESULT_DIGITS = 7;
const tex = String.raw;

export function explain(subject: Subject, target: Target): Explanation {
  const formulas = new Formulas(subject);
  const { view } = subject;
  switch (target.kind) {
    case 'token':
      return formulas.column(target.position);
    case 'start':
      return formulas.start();
    case 'stop':
      return view === 'viterbi' || view === 'beam' ? formulas.bestScore() : formulas.stop();
    case 'edge':
      if (view === 'marginals' || view === 'nbest') return formulas.edgeMarginal(target);
      if (view === 'gradient') return formulas.edgeGradient(target);
      return view === 'scores' ? formulas.score(target) : formulas.edgeTerm(target);
    case 'node':
      return formulas[view === 'scores' ? 'score' : view === 'nbest' ? 'marginals' : view](target);
  }
}

class Formulas {
  private readonly analysis;
  private readonly labels: number[];
  private readonly isLog: boolean;

  constructor(private readonly subject: Subject) {
    this.analysis = subject.analysis;
    this.labels = range(subject.analysis.labelCount);
    this.isLog = subject.scale === 'log';
  }

  private name = (label: number) => latexText(this.analysis.labels[label]);
  private u = (i: number, b: number) => this.analysis.scores.node[i * this.labels.length + b];
  private t = (i: number, a: number, b: number) => edgeScore(this.analysis.scores, i, a, b);
  private logPsi = (i: number, a: number, b: number) => this.t(i, a, b) + this.u(i, b);
  private logAlpha = (i: number, b: number) => logAt(this.analysis.posterior.alpha, i, b);
  private logBeta = (i: number, b: number) => logAt(this.analysis.posterior.beta, i, b);
  private delta = (i: number, b: number) => logAt(this.analysis.best.delta, i, b);
  private at = (symbol: string, i: number, ...labels: number[]) =>
    `${symbol}_{${i + 1}}(${labels.map(this.name).join(',')})`;
  private result = (log: number) =>
    `\\mathbf{${this.isLog ? num(log, RESULT_DIGITS) : expNum(log, RESULT_DIGITS)}}`;
  private product = (logs: number[]) =>
    this.isLog ? `\\exp(${added(logs)})` : logs.map((log) => expNum(log)).join(' \\times ');

  /** The largest terms in label order, each above its label, and how many others there are. */
  private terms(
    logsOf: (label: number) => number[],
    write: (logs: number[], label: number) => string,
    joiner: string,
  ) {
    const sizes = this.labels.map((label) => logsOf(label).reduce((sum, log) => sum + log));
    const shown = this.labels
      .toSorted((a, b) => sizes[b] - sizes[a] || 0)
      .slice(0, this.labels.length > MOST_TERMS ? MOST_TERMS - 1 : MOST_TERMS);
    const parts = shown
      .toSorted((a, b) => a - b)
      .map((label) => `\\underset{${this.name(label)}}{${write(logsOf(label), label)}}`);
    if (shown.length < this.labels.length) parts.push(`\\text{${this.labels.length - shown.length} smaller}`);
    return { text: parts.join(joiner), shown };
  }

  /** name = the sum over labels of a product, on the view's scale. */
  private sum(
    name: string,
    over: string,
    factors: string[],
    logsOf: (label: number) => number[],
    total: number,
  ) {
    const { text, shown } = this.terms(logsOf, this.product, ' + ');
    return this.isLog
      ? {
          shown,
          general: tex`\log ${name} = \log \sum_{${over}} \exp\big(${factors.map((factor) => `\\log ${factor}`).join(' + ')}\big)`,
          filled: tex`\log\big[${text}\big] = ${this.result(total)}`,
        }
      : {
          shown,
          general: tex`${name} = \sum_{${over}} ${factors.join('\\,')}`,
          filled: `${text} = ${this.result(total)}`,
        };
  }

  /** On the normalised scale, adds the division by the column's total. */
  private normalised(
    explanation: Explanation,
    logs: Float64Array,
    shift: number,
    label: number,
  ): Explanation {
    if (this.subject.scale !== 'normalised') return explanation;
    const total = logSumExp(logs);
    const share = num(Math.exp(logs[label] - total) || 0, RESULT_DIGITS);
    return {
      ...explanation,
      filled: tex`${explanation.filled},\quad \text{a share of } \mathbf{${share}} \text{ in the column's } ${expNum(total + shift)}`,
    };
  }

  private inColumn(
    explanation: Explanation,
    grid: ShiftedGrid,
    { position, label }: NodeTarget,
  ): Explanation {
    return this.normalised(
      explanation,
      rowAt(grid.relative, this.analysis.scores, position),
      grid.shifts[position],
      label,
    );
  }

  private edgesInto = (i: number, b: number, from: number[]) =>
    from.flatMap((a) => [nodeAt(i - 1, a), edgeAt(i, a, b)]);

  score(target: NodeTarget | EdgeTarget): Explanation {
    const { sentence, weights, scores } = this.analysis;
    const { position: i, label: b } = target;
    const [kind, name, index, score] =
      target.kind === 'node'
        ? (['U', this.at('u', i, b), b, this.u(i, b)] as const)
        : ([
            'B',
            this.at('t', i, target.previous, b),
            target.previous * this.labels.length + b,
            this.t(i, target.previous, b),
          ] as const);
    const values = firingsAt(sentence, i, kind).flatMap(({ offset }) =>
      offset < 0 ? [] : [weights[offset + index]],
    );
    const more = values.length > 8 ? ` + \\text{${values.length - 7} more}` : '';
    const total =
      score === -Infinity
        ? '\\text{ruled out}'
        : values.length === 0
          ? '\\text{no weights}'
          : added(more ? values.slice(0, 7) : values) + more;
    const sum = tex`\sum_{\text{${kind} strings } s} w_{s,\,${target.kind === 'edge' ? `${this.name(target.previous)},` : ''}${this.name(b)}}`;
    const explanation = this.isLog
      ? { general: `${name} = ${sum}`, filled: `${total} = ${this.result(score)}`, inputs: [] }
      : {
          general: tex`\exp ${name} = \exp ${sum}`,
          filled: tex`\exp(${total}) = ${this.result(score)}`,
          inputs: [],
        };
    return target.kind === 'node'
      ? this.normalised(explanation, rowAt(scores.node, scores, i), 0, b)
      : explanation;
  }

  alpha(target: NodeTarget): Explanation {
    const { position: i, label: b } = target;
    const name = this.at('\\alpha', i, b);
    const { alpha } = this.analysis.posterior;
    if (i === 0) {
      const first = this.isLog
        ? { general: tex`\log ${name} = ${this.at('u', 0, b)}`, filled: this.result(this.logAlpha(0, b)) }
        : {
            general: tex`${name} = ${this.at('\\Psi', 0, b)} = \exp ${this.at('u', 0, b)}`,
            filled: tex`\exp(${num(this.u(0, b))}) = ${this.result(this.logAlpha(0, b))}`,
          };
      return this.inColumn({ ...first, inputs: [] }, alpha, target);
    }
    const factors = [tex`\alpha_{${i}}(a)`, tex`\Psi_{${i + 1}}(a,${this.name(b)})`];
    const { shown, ...sum } = this.sum(
      name,
      'a',
      factors,
      (a) => [this.logAlpha(i - 1, a), this.logPsi(i, a, b)],
      this.logAlpha(i, b),
    );
    return this.inColumn({ ...sum, inputs: this.edgesInto(i, b, this.lit(shown)) }, alpha, target);
  }

  /** Every label is an input, but with many only the terms written out are lit. */
  private lit(shown: number[]): number[] {
    return this.labels.length <= 8 ? this.labels : shown;
  }

  beta(target: NodeTarget): Explanation {
    const { position: i, label: a } = target;
    const name = this.at('\\beta', i, a);
    const { beta } = this.analysis.posterior;
    if (i === this.analysis.length - 1) {
      const general = tex`${this.isLog ? '\\log ' : ''}${name} = ${this.isLog ? 0 : 1} \quad\text{since nothing follows the last token}`;
      return this.inColumn({ general, filled: this.result(0), inputs: [] }, beta, target);
    }
    const factors = [tex`\Psi_{${i + 2}}(${this.name(a)},b)`, tex`\beta_{${i + 2}}(b)`];
    const { shown, ...sum } = this.sum(
      name,
      'b',
      factors,
      (b) => [this.logPsi(i + 1, a, b), this.logBeta(i + 1, b)],
      this.logBeta(i, a),
    );
    return this.inColumn(
      { ...sum, inputs: this.lit(shown).flatMap((b) => [nodeAt(i + 1, b), edgeAt(i + 1, a, b)]) },
      beta,
      target,
    );
  }

  private probability(event: string, factors: string[], logs: number[], probability: number) {
    const { logZ } = this.analysis.posterior;
    const answer = `\\mathbf{${num(probability, RESULT_DIGITS)}}`;
    const total = logs.reduce((sum, log) => sum + log);
    return this.isLog
      ? {
          general: tex`P(${event}) = \exp\big(${factors.map((factor) => `\\log ${factor}`).join(' + ')} - \log Z\big)`,
          filled: tex`\exp(${added([...logs, -logZ])}) = \exp(${added([total, -logZ])}) = ${answer}`,
        }
      : {
          general: tex`P(${event}) = ${factors.join('\\,')} \,/\, Z`,
          filled: tex`${this.product(logs)} \,/\, Z = ${expNum(total)} \,/\, ${expNum(logZ)} = ${answer}`,
        };
  }

  marginals({ position: i, label: b }: NodeTarget): Explanation {
    const factors = [this.at('\\alpha', i, b), this.at('\\beta', i, b)];
    return {
      ...this.probability(
        `y_{${i + 1}}{=}${this.name(b)}`,
        factors,
        [this.logAlpha(i, b), this.logBeta(i, b)],
        this.analysis.marginal(i, b),
      ),
      inputs: [],
    };
  }

  edgeMarginal({ position: i, previous: a, label: b }: EdgeTarget): Explanation {
    const factors = [this.at('\\alpha', i - 1, a), this.at('\\Psi', i, a, b), this.at('\\beta', i, b)];
    const logs = [this.logAlpha(i - 1, a), this.logPsi(i, a, b), this.logBeta(i, b)];
    const event = `y_{${i}}{=}${this.name(a)},\\,y_{${i + 1}}{=}${this.name(b)}`;
    return {
      ...this.probability(event, factors, logs, this.analysis.edgeMarginals(i)[a * this.labels.length + b]),
      inputs: [nodeAt(i - 1, a), nodeAt(i, b)],
    };
  }

  /** An edge's part in a recursion. */
  edgeTerm({ position: i, previous: a, label: b }: EdgeTarget): Explanation {
    const { view } = this.subject;
    const [t, u] = [this.at('t', i, a, b), this.at('u', i, b)];
    const inputs = [nodeAt(i - 1, a), nodeAt(i, b)];
    if (view === 'viterbi') {
      const logs = [this.delta(i - 1, a), this.t(i, a, b), this.u(i, b)];
      return {
        general: tex`\text{best score through this edge} = ${this.at('\\delta', i - 1, a)} + ${t} + ${u}`,
        filled: tex`${added(logs)} = \mathbf{${num(logs[0] + logs[1] + logs[2], RESULT_DIGITS)}}`,
        inputs,
      };
    }
    const [psi, sum, answer] = [
      this.at('\\Psi', i, a, b),
      added([this.t(i, a, b), this.u(i, b)]),
      this.result(this.logPsi(i, a, b)),
    ];
    return this.isLog
      ? { general: tex`\log ${psi} = ${t} + ${u}`, filled: `${sum} = ${answer}`, inputs }
      : { general: tex`${psi} = \exp\big(${t} + ${u}\big)`, filled: tex`\exp(${sum}) = ${answer}`, inputs };
  }

  private scoreResult(score: number): string {
    return (
      tex`\mathbf{${num(score, RESULT_DIGITS)}}` +
      (this.isLog ? '' : tex`,\quad \exp \text{ of it} = \mathbf{${expNum(score, RESULT_DIGITS)}}`)
    );
  }

  viterbi(target: NodeTarget): Explanation {
    const { position: i, label: b } = target;
    const { best } = this.analysis;
    const [name, own, answer] = [
      this.at('\\delta', i, b),
      this.at('u', i, b),
      this.scoreResult(this.delta(i, b)),
    ];
    if (i === 0)
      return this.inColumn({ general: `${name} = ${own}`, filled: answer, inputs: [] }, best.delta, target);
    const winner = best.backPointers[i * this.labels.length + b];
    const { text, shown } = this.terms(
      (a) => [this.delta(i - 1, a), this.t(i, a, b)],
      (logs, a) => (a === winner ? `\\boxed{${added(logs)}}` : added(logs)),
      ',\\; ',
    );
    const general = tex`${name} = \max_a \big[\delta_{${i}}(a) + t_{${i + 1}}(a,${this.name(b)})\big] + ${own},\quad \text{back-pointer } ${this.at('\\psi', i, b)} = ${this.name(winner)}`;
    const filled = tex`\max\big[${text}\big] ${this.u(i, b) < 0 ? '' : '+'} ${num(this.u(i, b))} = ${answer}`;
    return this.inColumn(
      { general, filled, inputs: this.edgesInto(i, b, this.lit(shown)) },
      best.delta,
      target,
    );
  }

  beam({ position: i, label: b }: NodeTarget): Explanation {
    const { reached, cameFrom } = this.subject.beam!;
    const [score, a] = [reached[i * this.labels.length + b], cameFrom[i * this.labels.length + b]];
    const [name, own] = [this.at('s', i, b), this.at('u', i, b)];
    const explanation =
      a < 0
        ? {
            general: i === 0 ? `${name} = ${own}` : tex`\text{no kept path can go on to } ${this.name(b)}`,
            filled: this.scoreResult(score),
            inputs: [],
          }
        : {
            general: tex`${name} = \max_{\text{kept } a} \big[s_{${i}}(a) + t_{${i + 1}}(a,${this.name(b)})\big] + ${own}`,
            filled: tex`\underset{${this.name(a)}}{${added([reached[(i - 1) * this.labels.length + a], this.t(i, a, b)])}} ${this.u(i, b) < 0 ? '' : '+'} ${num(this.u(i, b))} = ${this.scoreResult(score)}`,
            inputs: this.edgesInto(i, b, [a]),
          };
    return this.normalised(explanation, rowAt(reached, this.analysis.scores, i), 0, b);
  }

  private difference(
    score: string,
    event: string,
    expected: number,
    isGold: boolean,
  ): Omit<Explanation, 'inputs'> {
    return {
      general: tex`\partial\,\text{loss} \,/\, \partial ${score} = P(${event}) - [\text{the gold path goes this way}]`,
      filled: tex`\underset{\text{expected}}{${num(expected, RESULT_DIGITS)}} - \underset{\text{observed}}{${+isGold}} = \mathbf{${num(expected - +isGold, RESULT_DIGITS)}}`,
    };
  }

  gradient({ position: i, label: b }: NodeTarget): Explanation {
    return {
      ...this.difference(
        this.at('u', i, b),
        `y_{${i + 1}}{=}${this.name(b)}`,
        this.analysis.marginal(i, b),
        this.analysis.gold![i] === b,
      ),
      inputs: [],
    };
  }

  edgeGradient({ position: i, previous: a, label: b }: EdgeTarget): Explanation {
    const { gold, edgeMarginals } = this.analysis;
    const event = `y_{${i}}{=}${this.name(a)},\\,y_{${i + 1}}{=}${this.name(b)}`;
    return {
      ...this.difference(
        this.at('t', i, a, b),
        event,
        edgeMarginals(i)[a * this.labels.length + b],
        gold![i - 1] === a && gold![i] === b,
      ),
      inputs: [nodeAt(i - 1, a), nodeAt(i, b)],
    };
  }

  private partition(i: number, factors: string[], logsOf: (label: number) => number[]): Explanation {
    const { shown, ...sum } = this.sum('Z', 'b', factors, logsOf, this.analysis.posterior.logZ);
    return { ...sum, inputs: this.lit(shown).map((b) => nodeAt(i, b)) };
  }

  column(i: number): Explanation {
    return this.partition(i, [tex`\alpha_{${i + 1}}(b)`, tex`\beta_{${i + 1}}(b)`], (b) => [
      this.logAlpha(i, b),
      this.logBeta(i, b),
    ]);
  }

  start(): Explanation {
    return this.partition(0, [tex`\Psi_1(b)`, tex`\beta_1(b)`], (b) => [this.u(0, b), this.logBeta(0, b)]);
  }

  stop(): Explanation {
    const last = this.analysis.length - 1;
    return this.partition(last, [tex`\alpha_{${last + 1}}(b)`], (b) => [this.logAlpha(last, b)]);
  }

  bestScore(): Explanation {
    const { beam } = this.subject;
    const last = this.analysis.length - 1;
    const { text, shown } = this.terms(
      (b) => [beam ? beam.reached[last * this.labels.length + b] : this.delta(last, b)],
      added,
      ',\\; ',
    );
    return {
      general: tex`\text{best score} = \max_b ${beam ? 's' : '\\delta'}_{${last + 1}}(b)`,
      filled: tex`\max\big[${text}\big] = ${this.scoreResult((beam ?? this.analysis.best).score)}`,
      inputs: this.lit(shown).map((b) => nodeAt(last, b)),
    };
  }
}
