// The number that each view puts on each node and edge.
import { t } from '../../engine/language';
import type { Beam } from '../../engine/lattice/beam';
import { logAt, type ShiftedGrid } from '../../engine/lattice/inference';
import { softmax } from '../../engine/lattice/probability';
import { edgeScore, rowAt } from '../../engine/lattice/scores';
import { BLUE, GREY, ORANGE, shareWash, signedWash } from '../common/colours';
import { fitsFloat, logText, short, shortExp } from '../common/numbers';
import { type Analysis, cached } from './analysis';
import { type Scale, type View, views } from './views';

export interface NodeReading {
  /** The number, to so many significant digits. */
  text(digits?: number): string;
  /** As a float, where one can hold it. */
  value: number;
  wash: string;
  /** Whether it is a negligible part of its column. */
  isSlight: boolean;
  /** A raw value that a 64-bit float could not hold. */
  overflows: boolean;
}

export interface EdgeReading {
  /** From 0 to 1: how boldly to draw it. */
  strength: number;
  colour: string;
  dashed?: boolean;
  text(): string;
}

export interface Readings {
  quantity: string;
  node(position: number, label: number): NodeReading;
  edge(position: number, previous: number, label: number): EdgeReading;
}

export interface Subject {
  analysis: Analysis;
  view: View;
  scale: Scale;
  beam?: Beam;
  /** The n best paths, with their probabilities. */
  ranked?: { path: Int32Array; logProbability: number }[];
  /** For the gradient view: what to show in place of expected minus observed. */
  counts?: 'observed' | 'expected';
}

const SLIGHT = 0.005;

const signedEdge = (value: number, strength: number, text = () => short(value)): EdgeReading => ({
  strength,
  colour: value < 0 ? ORANGE : value > 0 ? BLUE : GREY,
  dashed: value < 0,
  text,
});

export function readingsOf(subject: Subject): Readings {
  return subject.view === 'gradient' ? gradientReadings(subject) : logReadings(subject);
}

function gradientReadings({ analysis, counts }: Subject): Readings {
  const { gold, labelCount } = analysis;
  const count = (expected: number, isGold: boolean) =>
    counts === 'observed' ? +isGold : counts === 'expected' ? expected : expected - +isGold;
  return {
    quantity: counts
      ? { observed: t`observed count`, expected: t`expected count` }[counts]
      : views().gradient.quantities.normalised!,
    node(i, b) {
      const value = count(analysis.marginal(i, b), gold?.[i] === b);
      return {
        value,
        text: (digits) => short(value, digits),
        wash: counts ? shareWash(value) : signedWash(value),
        isSlight: Math.abs(value) < SLIGHT,
        overflows: false,
      };
    },
    edge(i, a, b) {
      const value = count(
        analysis.edgeMarginals(i)[a * labelCount + b],
        gold?.[i - 1] === a && gold[i] === b,
      );
      return counts
        ? { strength: value, colour: GREY, text: () => short(value) }
        : signedEdge(value, Math.abs(value));
    },
  };
}

/** Each view but the gradient has a true log at every node; the scale says how to show it. */
function logsOf({ analysis, view, beam }: Subject) {
  const { scores, posterior, best, labelCount } = analysis;
  const shifted = (grid: ShiftedGrid) => ({
    log: (i: number, b: number) => logAt(grid, i, b),
    shares: cached((i) => softmax(rowAt(grid.relative, scores, i))),
  });
  const plain = (grid: Float64Array) => ({
    log: (i: number, b: number) => grid[i * labelCount + b],
    shares: cached((i) => softmax(rowAt(grid, scores, i))),
  });
  if (view === 'alpha' || view === 'beta') return shifted(posterior[view]);
  if (view === 'viterbi') return shifted(best.delta);
  if (view === 'scores') return plain(scores.node);
  if (view === 'beam') return plain(beam!.reached);
  return {
    log: (i: number, b: number) => logAt(posterior.alpha, i, b) + logAt(posterior.beta, i, b),
    shares: (i: number) => rowAt(posterior.marginals, scores, i),
  };
}

function logReadings(subject: Subject): Readings {
  const { analysis, view, scale } = subject;
  const { log, shares } = logsOf(subject);
  const largestScore = view === 'scores' ? largestSize(analysis.scores.node) : 1;
  return {
    quantity: views()[view].quantities[scale]!,
    node(i, b) {
      const [logValue, share] = [log(i, b), shares(i)[b]];
      const value = scale === 'log' ? logValue : scale === 'raw' ? Math.exp(logValue) : share;
      return {
        value,
        text: (digits) =>
          scale === 'raw'
            ? shortExp(logValue, digits)
            : scale === 'log'
              ? logText(value, digits ? digits - 1 : Math.abs(value) < 100 ? 3 : 1)
              : short(value, digits),
        wash:
          view === 'scores' && scale !== 'normalised' && logValue > -Infinity
            ? signedWash(logValue / largestScore)
            : shareWash(share),
        isSlight: view !== 'scores' && share < SLIGHT,
        overflows: scale === 'raw' && !fitsFloat(logValue),
      };
    },
    edge: edgeReader(subject, shares),
  };
}

function largestSize(values: Float64Array): number {
  return values.reduce(
    (largest, value) => (Number.isFinite(value) ? Math.max(largest, Math.abs(value)) : largest),
    1e-9,
  );
}

function edgeReader(
  { analysis, view, scale, beam, ranked }: Subject,
  shares: (i: number) => Float64Array,
): Readings['edge'] {
  const { scores, posterior, best, labelCount } = analysis;
  const onScale = (log: number) => (scale === 'log' ? logText(log) : shortExp(log));
  const logPotential = (i: number, a: number, b: number) =>
    edgeScore(scores, i, a, b) + scores.node[i * labelCount + b];
  const grey = (strength: number, text: () => string): EdgeReading => ({
    strength: strength || 0,
    colour: GREY,
    text,
  });
  const marginal = (i: number, a: number, b: number) => analysis.edgeMarginals(i)[a * labelCount + b];
  // In logs a search adds the node's score after choosing an edge.
  const searchTerm = (i: number, a: number, b: number) =>
    onScale(scale === 'log' ? edgeScore(scores, i, a, b) : logPotential(i, a, b));
  const largestScore = view === 'scores' ? largestSize(scores.edges) : 1;

  switch (view) {
    case 'scores':
      return (i, a, b) => {
        const score = edgeScore(scores, i, a, b);
        return signedEdge(score, score === -Infinity ? 0 : Math.abs(score) / largestScore, () =>
          onScale(score),
        );
      };
    case 'alpha':
      return (i, a, b) => {
        const part = logAt(posterior.alpha, i - 1, a) + logPotential(i, a, b) - logAt(posterior.alpha, i, b);
        return grey(Math.exp(Math.min(0, part)) * Math.sqrt(shares(i)[b]), () =>
          onScale(logPotential(i, a, b)),
        );
      };
    case 'beta':
      return (i, a, b) => {
        const part = logPotential(i, a, b) + logAt(posterior.beta, i, b) - logAt(posterior.beta, i - 1, a);
        return grey(Math.exp(Math.min(0, part)) * Math.sqrt(shares(i - 1)[a]), () =>
          onScale(logPotential(i, a, b)),
        );
      };
    case 'viterbi':
      return (i, a, b) => {
        const isPointer =
          best.backPointers[i * labelCount + b] === a && best.delta.relative[i * labelCount + b] > -Infinity;
        return grey(isPointer ? 0.35 + 0.2 * shares(i)[b] : 0, () => searchTerm(i, a, b));
      };
    case 'beam':
      return (i, a, b) => {
        const isKept = beam!.kept[i].some(({ label, parent }) => label === b && parent?.label === a);
        return grey(isKept ? 0.6 : 0, () => searchTerm(i, a, b));
      };
    case 'nbest':
      return (i, a, b) => {
        const rank = ranked!.findIndex(({ path }) => path[i - 1] === a && path[i] === b);
        const strength = rank < 0 ? 0 : 0.35 + 0.4 / (rank + 1);
        return { strength, colour: rank < 0 ? GREY : BLUE, text: () => short(marginal(i, a, b)) };
      };
    default:
      return (i, a, b) => grey(marginal(i, a, b), () => short(marginal(i, a, b)));
  }
}
