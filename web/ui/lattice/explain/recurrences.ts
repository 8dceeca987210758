// Alpha, beta, Viterbi and beam search are one recurrence: a sum or a maximum over the next column over.
import { t } from '../../../engine/language';
import { logAt } from '../../../engine/lattice/inference';
import { added, expNum, logNum } from '../../common/latex';
import { edgeAt, nodeAt, type NodeTarget } from '../target';
import { type Explanation, type Notation, tex } from './notation';

type Pass = 'alpha' | 'beta' | 'viterbi' | 'beam';

function logsOfPass(
  { analysis, subject, logAlpha, logBeta }: Notation,
  pass: Pass,
): (i: number, b: number) => number {
  if (pass === 'beam') return (i, b) => subject.beam!.reached[i * analysis.labelCount + b];
  return pass === 'viterbi'
    ? (i, b) => logAt(analysis.best.delta, i, b)
    : pass === 'alpha'
      ? logAlpha
      : logBeta;
}

/** Delta and the beam's scores are logs already. A hat marks a share of the column. */
function symbolOf({ scale }: Notation, pass: Pass): string {
  const letter = { alpha: '\\alpha', beta: '\\beta', viterbi: '\\delta', beam: 's' }[pass];
  if (scale === 'normalised') return `\\hat{${letter}}`;
  const isScore = pass === 'viterbi' || pass === 'beam';
  return scale === 'log' ? (isScore ? letter : `\\log ${letter}`) : isScore ? `\\exp ${letter}` : letter;
}

export function recurrence(n: Notation, pass: Pass, { position: i, label }: NodeTarget): Explanation {
  const { length, labelCount, best } = n.analysis;
  const { beam } = n.subject;
  const [symbol, trueLog, isNormalised] = [symbolOf(n, pass), logsOfPass(n, pass), n.scale === 'normalised'];
  const from = pass === 'beta' ? i + 1 : i - 1;
  const hasInputs = from >= 0 && from < length;
  const [total, totalFrom] = [i, from].map((column) =>
    isNormalised && column >= 0 && column < length ? n.columnTotal((b) => trueLog(column, b)) : 0,
  );
  const name = n.at(symbol, i, label);
  const answer = n.result(trueLog(i, label) - total);
  const [byScale, byNumber] = isNormalised
    ? [
        tex`\,/\, c_{${i + 1}},\quad c \text{ ${t`makes the column sum to 1`}}`,
        tex`\,/\, ${expNum(total - totalFrom)}`,
      ]
    : ['', ''];

  if (!hasInputs && pass === 'beta') {
    return {
      general: tex`\text{${t`Nothing follows the last token:`} } ${name} = ${n.isLog ? 0 : 1} ${byScale}`,
      filled: isNormalised ? `1 ${byNumber} = ${answer}` : answer,
      inputs: [],
    };
  }
  if (!hasInputs) {
    const own = n.at('u', 0, label);
    return n.isLog
      ? { general: `${name} = ${own}`, filled: answer, inputs: [] }
      : {
          general: tex`${name} = \exp ${own} ${byScale}`,
          filled: tex`\exp(${logNum(n.u(0, label))}) ${byNumber} = ${answer}`,
          inputs: [],
        };
  }

  const others = pass === 'beam' ? [...new Set(beam!.kept[from].map((kept) => kept.label))] : n.labels;
  if (others.length === 0)
    return { general: tex`\text{${t`No path is left on the beam:`} } ${name}`, filled: answer, inputs: [] };
  const edge = (other: number) => (pass === 'beta' ? edgeAt(from, label, other) : edgeAt(i, other, label));
  const pair = pass === 'beta' ? `_{${from + 1}}(${n.name(label)},b)` : `_{${i + 1}}(a,${n.name(label)})`;
  const index = pass === 'beta' ? 'b' : 'a';
  const before = `${symbol}_{${from + 1}}(${index})`;
  const logsOf = (other: number) => [
    trueLog(from, other) - totalFrom,
    n.logPsi(edge(other).position, edge(other).previous, edge(other).label),
  ];
  const explained = (
    general: string,
    { text, lit }: ReturnType<Notation['terms']>,
    fill: (terms: string) => string,
  ) => ({
    general: `${name} = ${general}`,
    filled: `${fill(text)} = ${answer}`,
    inputs: lit.flatMap((other) => [nodeAt(from, other), edge(other)]),
  });

  if (pass === 'alpha' || pass === 'beta') {
    const terms = n.terms(others, logsOf, n.product, ' + ');
    return n.isLog
      ? explained(
          tex`\log \sum_${index} \exp\big(${before} + \log \Psi${pair}\big)`,
          terms,
          (text) => tex`\log\big[${text}\big]`,
        )
      : explained(tex`\sum_${index} ${before}\,\Psi${pair} ${byScale}`, terms, (text) =>
          isNormalised ? tex`\big[${text}\big] ${byNumber}` : text,
        );
  }

  const winner = (pass === 'beam' ? beam!.cameFrom : best.backPointers)[i * labelCount + label];
  const boxed = (write: (logs: number[]) => string) => (logs: number[], other: number) =>
    other === winner ? `\\boxed{${write(logs)}}` : write(logs);
  const max = pass === 'beam' ? tex`\max_{\text{${t`kept`} } a}` : '\\max_a';
  const pointer =
    pass === 'viterbi' && !isNormalised
      ? tex`,\quad \text{${t`back-pointer`} } \psi = ${n.name(winner)}`
      : '';
  if (!n.isLog)
    return explained(
      tex`${max} ${before}\,\Psi${pair} ${byScale}${pointer}`,
      n.terms(others, logsOf, boxed(n.product), ',\\; '),
      (text) => tex`\max\big[${text}\big] ${byNumber}`,
    );
  const terms = n.terms(others, (a) => [trueLog(from, a), n.t(i, a, label)], boxed(added), ',\\; ');
  return explained(
    tex`${max} \big[${before} + t${pair}\big] + ${n.at('u', i, label)}${pointer}`,
    terms,
    (text) => tex`\max\big[${text}\big] ${n.u(i, label) < 0 ? '' : '+'} ${logNum(n.u(i, label))}`,
  );
}

export function bestScore(n: Notation): Explanation {
  const { beam } = n.subject;
  const last = n.analysis.length - 1;
  const log = logsOfPass(n, beam ? 'beam' : 'viterbi');
  const { text, lit } = n.terms(n.labels, (b) => [log(last, b)], added, ',\\; ');
  return {
    general: tex`\text{${t`best score`}} = \max_b ${beam ? 's' : '\\delta'}_{${last + 1}}(b)`,
    filled: tex`\max\big[${text}\big] = \mathbf{${logNum((beam ?? n.analysis.best).score, 6)}}`,
    inputs: lit.map((b) => nodeAt(last, b)),
  };
}
