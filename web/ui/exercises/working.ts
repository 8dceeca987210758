// How each blank is worked out, in the lattice panel's notation and the exercise's whole numbers.
import { range } from '../../engine/arrays';
import type { Blank, Exercise, NodeBlank, OtherBlank } from '../../engine/exercises/exercise';
import { t } from '../../engine/language';
import { latexNumber, latexText } from '../common/latex';
import { tex } from '../lattice/explain/notation';
import { edgeAt, type EdgeTarget, nodeAt, type NodeTarget } from '../lattice/target';
import { answerText, LABELS, optionsOf, spelled } from './wording';

interface Steps {
  /** What is asked for, and its formula, in LaTeX. */
  name: string;
  general: string;
  /** The formula with the numbers in. */
  filled?: string;
  /** The nodes and edges whose given numbers it reads. */
  givens?: (NodeTarget | EdgeTarget)[];
  /** The nodes whose results it reads. */
  inputs?: NodeTarget[];
}

export type Working = Steps & { result: string };

const name = (label: number) => latexText(LABELS[label]);
const at = (symbol: string, i: number, label: number) => `${symbol}_{${i + 1}}(${name(label)})`;
const lastEdge = () => latexText(t`the potential of the edge into the stop`);
const product = (...factors: number[]) => factors.join(tex` \times `);
const sum = (...terms: number[]) => terms.join(' + ').replaceAll('+ -', '- ');

function readerOf({ node, edges, scores, blanks }: Exercise) {
  const labels = range(scores.labelCount);
  return {
    labels,
    last: scores.length - 1,
    u: (i: number, b: number) => node[i * labels.length + b],
    transition: (a: number, b: number) => edges[a * labels.length + b],
    delta: (position: number, label: number) =>
      blanks.find((blank) => blank.asks === 'delta' && blank.position === position && blank.label === label)!
        .answer,
    /** A term for each label, above its name. */
    terms: (write: (label: number) => string | number, joiner = ' + ') =>
      labels.map((label) => tex`\underset{${name(label)}}{${write(label)}}`).join(joiner),
    column: (i: number) => labels.map((label) => nodeAt(i, label)),
  };
}

const answerTo = ({ blanks }: Exercise, asks: OtherBlank['asks'], index = 0) =>
  blanks.find((blank) => blank.asks === asks && blank.index === index)!.answer;

function nodeSteps(exercise: Exercise, { asks, position: i, label: b }: NodeBlank): Steps {
  const { alpha, beta } = exercise;
  const { labels, last, u, transition, delta, terms, column } = readerOf(exercise);
  if (asks === 'marginal') {
    return {
      name: `P(y_{${i + 1}}{=}${name(b)})`,
      general: tex`${at('\\alpha', i, b)}\,${at('\\beta', i, b)} \,/\, Z`,
      filled: tex`${product(alpha[i][b], beta[i][b])} \,/\, ${answerTo(exercise, 'z')}`,
    };
  }
  const asked = at(asks === 'pointer' ? '\\psi' : `\\${asks}`, i, b);
  if (asks === 'beta') {
    if (i === last) return { name: asked, general: lastEdge() };
    return {
      name: asked,
      general: tex`\sum_b e^{t(${name(b)},b)}\,e^{u_{${i + 2}}(b)}\,\beta_{${i + 2}}(b)`,
      filled: terms((next) => product(transition(b, next), u(i + 1, next), beta[i + 1][next])),
      givens: [...column(i + 1), ...labels.map((next) => edgeAt(i + 1, b, next))],
      inputs: column(i + 1),
    };
  }
  const own = at('u', i, b);
  if (i === 0) return { name: asked, general: asks === 'alpha' ? `e^{${own}}` : own, givens: [nodeAt(i, b)] };

  const waysIn = labels.map((a) => edgeAt(i, a, b));
  const step = { name: asked, givens: [nodeAt(i, b), ...waysIn], inputs: column(i - 1) };
  if (asks === 'alpha') {
    return {
      ...step,
      general: tex`\big[\sum_a \alpha_{${i}}(a)\,e^{t(a,${name(b)})}\big]\,e^{${own}}`,
      filled: tex`\big[${terms((a) => product(alpha[i - 1][a], transition(a, b)))}\big] \times ${u(i, b)}`,
    };
  }
  const general = tex`\max_a \big[\delta_{${i}}(a) + t(a,${name(b)})\big]`;
  const filled = tex`\max\big[${terms((a) => sum(delta(i - 1, a), transition(a, b)), tex`,\; `)}\big]`;
  return asks === 'pointer'
    ? { ...step, givens: waysIn, general: tex`\arg${general}`, filled: tex`\arg${filled}` }
    : { ...step, general: `${general} + ${own}`, filled: `${filled} ${u(i, b) < 0 ? '' : '+'} ${u(i, b)}` };
}

function partitionSteps(exercise: Exercise): Steps {
  const { kind, alpha, beta } = exercise;
  const { last, u, terms, column } = readerOf(exercise);
  if (kind === 'forward') {
    const filled = terms((b) => alpha[last][b]);
    return { name: 'Z', general: tex`\sum_b \alpha_{${last + 1}}(b)`, filled, inputs: column(last) };
  }
  return {
    name: 'Z',
    general: tex`\sum_b ${kind === 'backward' ? 'e^{u_1(b)}' : tex`\alpha_1(b)`}\,\beta_1(b)`,
    filled: terms((b) => product(u(0, b), beta[0][b])),
    givens: kind === 'backward' ? column(0) : [],
    inputs: column(0),
  };
}

function otherSteps(exercise: Exercise, { asks, index }: OtherBlank): Steps {
  const { paths } = exercise;
  const { last, u, transition, delta, terms, column } = readerOf(exercise);
  if (asks === 'z') return partitionSteps(exercise);
  if (asks === 'likeliest') {
    const totals = paths.map(
      (path, k) => tex`\underset{${latexText(spelled(path))}}{${answerTo(exercise, 'pathScore', k)}}`,
    );
    return {
      name: 'y',
      general: tex`\arg\max_y \text{score}(y)`,
      filled: tex`\arg\max\big[${totals.join(tex`,\; `)}\big]`,
    };
  }
  if (asks === 'pathScore') {
    const path = paths[index];
    const steps = path.flatMap((b, i) => [...(i > 0 ? [edgeAt(i, path[i - 1], b)] : []), nodeAt(i, b)]);
    return {
      name: tex`\text{score}(${latexText(spelled(path))})`,
      general: steps
        .map((step) =>
          step.kind === 'node'
            ? at('u', step.position, step.label)
            : `t(${name(step.previous)},${name(step.label)})`,
        )
        .join(' + '),
      filled: sum(
        ...steps.map((step) =>
          step.kind === 'node' ? u(step.position, step.label) : transition(step.previous, step.label),
        ),
      ),
      givens: steps,
    };
  }
  if (asks === 'bestLabel' && index < last) {
    const next = answerTo(exercise, 'bestLabel', index + 1);
    return {
      name: `y_{${index + 1}}`,
      general: tex`\psi_{${index + 2}}(y_{${index + 2}})`,
      filled: at('\\psi', index + 1, next),
    };
  }
  const max = asks === 'bestLabel' ? tex`\arg\max` : tex`\max`;
  return {
    name: asks === 'bestLabel' ? `y_{${index + 1}}` : tex`\max_y \text{score}(y)`,
    general: tex`${max}_b \delta_{${last + 1}}(b)`,
    filled: tex`${max}\big[${terms((b) => delta(last, b), tex`,\; `)}\big]`,
    inputs: column(last),
  };
}

export function workingOf(exercise: Exercise, blank: Blank): Working {
  const answer = answerText(exercise, blank);
  const isRounded = Math.abs(blank.answer - Number(blank.answer.toFixed(3))) > 1e-9;
  const written = optionsOf(exercise, blank) ? tex`\textbf{${answer}}` : tex`\mathbf{${latexNumber(answer)}}`;
  return {
    ...('index' in blank ? otherSteps(exercise, blank) : nodeSteps(exercise, blank)),
    result: `${isRounded ? '\\approx' : '='} ${written}`,
  };
}

/** One chain of equalities, as far as the help goes. */
export function equationOf(
  { name: asked, general, filled, result }: Working,
  help?: 'hint' | 'answer',
): string {
  const sides = [asked, general, help && filled].filter(Boolean).join(' = ');
  return help === 'answer' ? `${sides} ${result}` : sides;
}
