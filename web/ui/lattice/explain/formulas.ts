// For whatever is pointed at: its formula, the same with the real numbers, and the inputs to light.
import { t } from '../../../engine/language';
import { logAt } from '../../../engine/lattice/inference';
import { firingsAt } from '../../../engine/model/sentence';
import { added, expNum, latexText, logNum, num } from '../../common/latex';
import { endName } from '../../common/words';
import type { Subject } from '../readings';
import { type EdgeTarget, nodeAt, type NodeTarget, type Target } from '../target';
import { type Explanation, Notation, RESULT_DIGITS, tex } from './notation';
import { bestScore, recurrence } from './recurrences';

const MOST_WEIGHTS = 8;

const inWords = (general: string, filled: string): Explanation => ({
  general: tex`\text{${general}}`,
  filled,
  inputs: [],
});

export function explain(subject: Subject, target: Target): Explanation {
  const n = new Notation(subject);
  const { view, analysis } = subject;
  const isSearch = view === 'viterbi' || view === 'beam';
  const last = analysis.length - 1;
  if (!analysis.isPossible && view !== 'scores')
    return inWords(t`Every path is ruled out, so no probability is defined. Z`, '0');

  switch (target.kind) {
    case 'token':
      return partition(
        n,
        target.position,
        [tex`\alpha_{${target.position + 1}}(b)`, tex`\beta_{${target.position + 1}}(b)`],
        (b) => [n.logAlpha(target.position, b), n.logBeta(target.position, b)],
      );
    case 'start':
      if (isSearch || view === 'alpha' || view === 'scores')
        return inWords(t`There are no start weights, so the potential of each edge from the start`, '1');
      return partition(n, 0, [tex`\Psi_1(b)`, tex`\beta_1(b)`], (b) => [n.u(0, b), n.logBeta(0, b)]);
    case 'stop':
      if (view === 'beta' || view === 'scores')
        return inWords(t`There are no stop weights, so the potential of each edge into the stop`, '1');
      return isSearch
        ? bestScore(n)
        : partition(n, last, [tex`\alpha_{${last + 1}}(b)`], (b) => [n.logAlpha(last, b)]);
    default:
      if (view === 'scores') return score(n, target);
      if (view === 'gradient') return gradient(n, target);
      if (view === 'marginals' || view === 'nbest') return marginal(n, target);
      return target.kind === 'node' ? recurrence(n, view, target) : edgeTerm(n, target);
  }
}

const endsOf = (target: NodeTarget | EdgeTarget) =>
  target.kind === 'edge'
    ? [nodeAt(target.position - 1, target.previous), nodeAt(target.position, target.label)]
    : [];

function partition(
  n: Notation,
  position: number,
  factors: string[],
  logsOf: (label: number) => number[],
): Explanation {
  const { text, lit } = n.terms(n.labels, logsOf, n.product, ' + ');
  const [name, total] = [n.z, n.result(n.analysis.posterior.logZ)];
  const inputs = lit.map((label) => nodeAt(position, label));
  return n.isLog
    ? {
        general: tex`\log ${name} = \log \sum_b \exp\big(${n.logsOf(factors)}\big)`,
        filled: tex`\log\big[${text}\big] = ${total}`,
        inputs,
      }
    : { general: tex`${name} = \sum_b ${factors.join('\\,')}`, filled: `${text} = ${total}`, inputs };
}

function hmmScore(n: Notation, target: NodeTarget | EdgeTarget): string {
  const label = n.name(target.label);
  const given = (event: string, condition: string) => tex`\log P(${event} \mid ${condition})`;
  if (target.kind === 'edge') return given(label, n.name(target.previous));
  return [
    given(`x_{${target.position + 1}}`, label),
    ...(target.position === 0 ? [given(label, tex`\text{${endName('start')}}`)] : []),
    ...(target.position === n.analysis.length - 1 ? [given(tex`\text{${endName('stop')}}`, label)] : []),
  ].join(' + ');
}

function score(n: Notation, target: NodeTarget | EdgeTarget): Explanation {
  const { sentence, weights, labelCount } = n.analysis;
  const { position: i, label: b } = target;
  const labels = target.kind === 'edge' ? [target.previous, b] : [b];
  const [kind, name, value] =
    target.kind === 'edge'
      ? (['B', n.at('t', i, ...labels), n.t(i, target.previous, b)] as const)
      : (['U', n.at('u', i, b), n.u(i, b)] as const);
  const within = labels.reduce((index, label) => index * labelCount + label);
  const values = firingsAt(sentence, i, kind).flatMap(({ offset }) =>
    offset < 0 ? [] : [weights[offset + within]],
  );
  const written =
    values.length > MOST_WEIGHTS
      ? tex`${added(values.slice(0, MOST_WEIGHTS - 1))} + \text{${t`${values.length - MOST_WEIGHTS + 1} more`}}`
      : added(values);
  if (sentence.fixedScores) {
    const origin =
      sentence.kind === 'memm3'
        ? target.kind === 'node' && i > 0
          ? t`nothing, since each log probability is on an edge`
          : t`the log probability of this label after the last two`
        : target.kind === 'edge'
          ? t`a learned transition`
          : t`the network's output`;
    return { general: tex`${name} = \text{${origin}}`, filled: `\\mathbf{${logNum(value, 6)}}`, inputs: [] };
  }
  // What a MEMM's score lacks of its weights' sum is its local normaliser.
  const isLocal = sentence.kind === 'memm' && (target.kind === 'edge' || i === 0);
  const normaliser = isLocal
    ? added([0, value - values.reduce((sum, weight) => sum + weight, 0)]).slice(1)
    : '';
  const total =
    value === -Infinity ? latexText(t`ruled out`) : (written || latexText(t`no weights`)) + normaliser;
  const sum =
    sentence.kind === 'hmm'
      ? tex`\big[${hmmScore(n, target)}\big]`
      : tex`\sum_{\text{${kind === 'U' ? t`U strings` : t`B strings`} } s} w_{s,\,${labels.map(n.name).join(',')}}` +
        (isLocal
          ? tex` - \log Z_{${i + 1}}${target.kind === 'edge' ? `(${n.name(target.previous)})` : ''}`
          : '');
  if (n.isLog) return { general: `${name} = ${sum}`, filled: `${total} = ${n.result(value)}`, inputs: [] };
  if (n.scale === 'raw' || target.kind === 'edge')
    return {
      general: tex`\exp ${name} = \exp ${sum}`,
      filled: tex`\exp(${total}) = ${n.result(value)}`,
      inputs: [],
    };
  const column = n.columnTotal((label) => n.u(i, label));
  return {
    general: tex`\exp ${name} \,/\, \sum_b \exp u_{${i + 1}}(b)`,
    filled: tex`\exp(${logNum(value)}) \,/\, ${expNum(column)} = ${n.result(value - column)}`,
    inputs: [],
  };
}

function marginal(n: Notation, target: NodeTarget | EdgeTarget): Explanation {
  const { position: i, label: b } = target;
  const { logZ, alpha } = n.analysis.posterior;
  const before =
    target.kind === 'edge'
      ? {
          factors: [n.at('\\alpha', i - 1, target.previous), n.at('\\Psi', i, target.previous, b)],
          logs: [logAt(alpha, i - 1, target.previous), n.logPsi(i, target.previous, b)],
        }
      : { factors: [n.at('\\alpha', i, b)], logs: [n.logAlpha(i, b)] };
  const [factors, logs] = [
    [...before.factors, n.at('\\beta', i, b)],
    [...before.logs, n.logBeta(i, b)],
  ];
  const total = logs.reduce((sum, log) => sum + log);
  const [event, probability, inputs] = [
    n.event(target),
    num(n.probability(target), RESULT_DIGITS),
    endsOf(target),
  ];
  // The number in the cell is the one in bold.
  if (n.scale === 'normalised' || target.kind === 'edge') {
    const filled = n.isLog
      ? tex`\exp(${added([...logs, -logZ])})`
      : tex`${n.product(logs)} \,/\, ${expNum(logZ)}`;
    return {
      general: tex`${event} = ${factors.join('\\,')} \,/\, ${n.z}`,
      filled: tex`${filled} = \mathbf{${probability}}`,
      inputs,
    };
  }
  const then = tex`,\quad \text{${t`so`} } ${event} = ${n.isLog ? tex`\exp(${added([total, -logZ])})` : tex`${expNum(total)} \,/\, ${expNum(logZ)}`} = ${probability}`;
  return n.isLog
    ? {
        general: tex`\log\big(${factors.join('\\,')}\big) = ${n.logsOf(factors)}`,
        filled: `${added(logs)} = ${n.result(total)}${then}`,
        inputs,
      }
    : {
        general: tex`${factors.join('\\,')} = \text{${t`the total of all paths through this node`}}`,
        filled: `${n.product(logs)} = ${n.result(total)}${then}`,
        inputs,
      };
}

/** An edge's part in a recursion. */
function edgeTerm(n: Notation, target: EdgeTarget): Explanation {
  const { position: i, previous: a, label: b } = target;
  const [psi, edge, u] = [n.at('\\Psi', i, a, b), n.at('t', i, a, b), n.at('u', i, b)];
  const [sum, answer, inputs] = [
    added([n.t(i, a, b), n.u(i, b)]),
    n.result(n.logPsi(i, a, b)),
    endsOf(target),
  ];
  return n.isLog
    ? { general: tex`\log ${psi} = ${edge} + ${u}`, filled: `${sum} = ${answer}`, inputs }
    : { general: tex`${psi} = \exp\big(${edge} + ${u}\big)`, filled: tex`\exp(${sum}) = ${answer}`, inputs };
}

function gradient(n: Notation, target: NodeTarget | EdgeTarget): Explanation {
  const { position: i, label: b } = target;
  const gold = n.analysis.gold!;
  const name = target.kind === 'edge' ? n.at('t', i, target.previous, b) : n.at('u', i, b);
  const observed = +(gold[i] === b && (target.kind === 'node' || gold[i - 1] === target.previous));
  // KaTeX takes a Chinese character to be no taller than a letter.
  const under = (words: string) => tex`\rule{0pt}{0.7em}\text{${words}}`;
  const expected = n.probability(target);
  return {
    general: tex`\partial\,\text{${t`loss`}} \,/\, \partial ${name} = ${n.event(target)} - [\text{${t`the gold path goes this way`}}]`,
    filled: tex`\underset{${under(t`expected`)}}{${num(expected, RESULT_DIGITS)}} - \underset{${under(t`observed`)}}{${observed}} = \mathbf{${num(expected - observed, RESULT_DIGITS)}}`,
    inputs: endsOf(target),
  };
}
