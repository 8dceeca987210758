// Every quantity that a lesson can name. docs/teaching.md lists them.
import { range } from '../../../engine/arrays';
import { lossAt, penaltyAt, type Point } from '../../../engine/experiments/landscape';
import { t } from '../../../engine/language';
import { logAt } from '../../../engine/lattice/inference';
import { logPathProbability, logSpanProbability } from '../../../engine/lattice/probability';
import { edgeScore, pathScore } from '../../../engine/lattice/scores';
import { finiteDifference, sentenceLoss } from '../../../engine/model/sentence-gradient';
import { type Algorithm, ALGORITHM_NAMES } from '../../../engine/training/settings';
import { quoted } from '../../../engine/wording';
import { descentIn } from '../../compare/descent';
import type { Analysis } from '../../lattice/analysis';
import { nodeAt, type Target } from '../../lattice/target';
import { settingsOf } from '../../project/store';
import type { Value } from './expression';
import type { Facts } from './facts';
import { cellNamed, labelNamed, pathNamed, positionNamed, weightNamed } from './places';

/** What lights up in the lattice for a value. */
export type Pointed = { hovered: Target } | { pickedPath: Int32Array };

export interface Quantity {
  /** The fewest and the most words between its brackets. */
  takes: [number, number];
  /** Gives nothing if the workbench lacks what it is read from. */
  read(facts: Facts, words: string[]): Value | undefined;
  pointsAt?(analysis: Analysis, words: string[], facts: Facts): Pointed;
}

const plain = (read: (facts: Facts) => Value | undefined): Quantity => ({ takes: [0, 0], read });

const ofSentence = (
  takes: Quantity['takes'],
  read: (analysis: Analysis, words: string[], facts: Facts) => Value | undefined,
  pointsAt?: Quantity['pointsAt'],
): Quantity => ({
  takes,
  read: (facts, words) => facts.analysis && read(facts.analysis, words, facts),
  pointsAt,
});

type OfNode = (analysis: Analysis, position: number, label: number) => Value | undefined;
type OfEdge = (analysis: Analysis, position: number, previous: number, label: number) => Value;

const ofCell = (node?: OfNode, edge?: OfEdge): Quantity =>
  ofSentence(
    [node ? 2 : 3, edge ? 3 : 2],
    (analysis, words) => {
      const cell = cellNamed(analysis, words);
      return cell.kind === 'node'
        ? node!(analysis, cell.position, cell.label)
        : edge!(analysis, cell.position, cell.previous, cell.label);
    },
    (analysis, words) => ({ hovered: cellNamed(analysis, words) }),
  );

const ofPath = (read: (analysis: Analysis, path: Int32Array) => Value): Quantity =>
  ofSentence(
    [1, Infinity],
    (analysis, words, { beamWidth }) => read(analysis, pathNamed(analysis, words, beamWidth)),
    (analysis, words, { beamWidth }) => ({ pickedPath: pathNamed(analysis, words, beamWidth) }),
  );

const ofWeight = (read: (analysis: Analysis, index: number) => Value | undefined): Quantity =>
  ofSentence([2, 3], ({ free }, words) => read(free, weightNamed(free, words)));

const ifLabelled = <Result>(analysis: Analysis, read: () => Result) =>
  analysis.withoutGradient ? undefined : read();

const u = ({ scores, labelCount }: Analysis, i: number, b: number) => scores.node[i * labelCount + b];
const logAlpha = ({ posterior }: Analysis, i: number, b: number) => logAt(posterior.alpha, i, b);

const SENTENCE: Record<string, Quantity> = {
  n: ofSentence([0, 0], ({ length }) => length),
  L: ofSentence([0, 0], ({ labelCount }) => labelCount),
  Z: ofSentence([0, 0], ({ posterior }) => Math.exp(posterior.logZ)),
  logZ: ofSentence([0, 0], ({ posterior }) => posterior.logZ),
  loss: ofSentence([0, 0], ({ free }) => ifLabelled(free, () => free.loss)),
  overflow: ofSentence([0, 0], (analysis) => {
    const isTooLarge = (i: number) =>
      range(analysis.labelCount).some((b) => Math.exp(logAlpha(analysis, i, b)) === Infinity);
    return range(analysis.length).findIndex(isTooLarge) + 1;
  }),
  label: ofSentence(
    [1, 1],
    (analysis, [i]) => analysis.labels[analysis.best.path[positionNamed(analysis, i)]],
    (analysis, [word]) => {
      const position = positionNamed(analysis, word);
      return { hovered: nodeAt(position, analysis.best.path[position]) };
    },
  ),
  string: ofSentence([1, 2], (analysis, [i, rule = '1']) => {
    const { strings, fired } = analysis.sentence;
    return strings[fired[Number(rule) - 1]?.[positionNamed(analysis, i)]];
  }),

  u: ofCell(u),
  t: ofCell(undefined, ({ scores }, i, a, b) => edgeScore(scores, i, a, b)),
  psi: ofCell(
    (analysis, i, b) => Math.exp(u(analysis, i, b)),
    (analysis, i, a, b) => Math.exp(edgeScore(analysis.scores, i, a, b) + u(analysis, i, b)),
  ),
  alpha: ofCell((analysis, i, b) => Math.exp(logAlpha(analysis, i, b))),
  logAlpha: ofCell(logAlpha),
  beta: ofCell(({ posterior }, i, b) => Math.exp(logAt(posterior.beta, i, b))),
  delta: ofCell(({ best }, i, b) => logAt(best.delta, i, b)),
  backPointer: ofCell(({ best, labels, labelCount }, i, b) => labels[best.backPointers[i * labelCount + b]]),
  marginal: ofCell(
    (analysis, i, b) => analysis.marginal(i, b),
    ({ edgeMarginals, labelCount }, i, a, b) => edgeMarginals(i)[a * labelCount + b],
  ),

  path: ofPath(({ labels }, path) => Array.from(path, (label) => labels[label]).join(' ')),
  score: ofPath(({ scores }, path) => pathScore(scores, path)),
  probability: ofPath(({ scores, posterior }, path) =>
    pathScore(scores, path) === -Infinity ? 0 : Math.exp(logPathProbability(scores, posterior, path)),
  ),
  span: ofSentence([2, Infinity], (analysis, [first, ...names]) => {
    const start = positionNamed(analysis, first);
    positionNamed(analysis, String(start + names.length));
    const labels = names.map((name) => labelNamed(analysis, name));
    return Math.exp(logSpanProbability(analysis.scores, analysis.posterior, start, labels));
  }),

  weight: ofWeight(({ weights }, k) => weights[k]),
  observed: ofWeight((analysis, k) => ifLabelled(analysis, () => analysis.counts.observed[k])),
  expected: ofWeight((analysis, k) => ifLabelled(analysis, () => analysis.counts.expected[k])),
  slope: ofWeight((analysis, k) =>
    ifLabelled(analysis, () =>
      finiteDifference(analysis.weights, k, (nudged) =>
        sentenceLoss(analysis.scoresWith(nudged), analysis.gold!),
      ),
    ),
  ),
  beamWidth: plain(({ beamWidth }) => beamWidth),
  rate: plain(({ rate }) => rate),
};

const MODEL: Record<string, Quantity> = {
  K: plain(({ model }) => model?.weightCount),
  lines: plain(({ size }) => size?.lines.length),
  strings: plain(({ size }) => size?.lines.reduce((sum, { strings }) => sum + strings, 0)),
  nonZero: plain(({ weights }) => weights?.nonZero),
  largestWeight: plain(({ weights }) => weights?.largest),
  transition: {
    takes: [2, 2],
    read: ({ model, weights }, [a, b]) =>
      model && weights?.transitions?.[labelNamed(model, a) * model.labels.length + labelNamed(model, b)],
  },
  C: plain(({ options }) => options?.cost),
  l1: plain(({ options }) => options && settingsOf(options).l1),
  l2: plain(({ options }) => options && settingsOf(options).l2),
  objective: plain(({ points }) => points?.at(-1)?.objective),
  trainingLoss: plain(({ points }) => points?.at(-1)?.loss),
  iterations: plain(({ points }) => points?.at(-1)?.iteration),
  rises: plain(
    ({ points }) => points?.filter(({ objective }, k) => objective > points[k - 1]?.objective).length,
  ),
  // Baum-Welch has no labels to evaluate, but its run measures many-to-one accuracy.
  accuracy: plain(
    ({ metrics, points }) =>
      metrics?.tokenAccuracy ?? points?.at(-1)?.testAccuracy ?? points?.at(-1)?.trainAccuracy,
  ),
  baseline: plain(({ metrics }) => metrics?.baseline.tokenAccuracy),
  f1: plain(({ metrics }) => metrics?.spans?.lenient.all.f1),
  recall: plain(({ metrics }) => metrics?.spans?.lenient.all.recall),
  illegal: plain(({ metrics }) => metrics?.spans?.illegal),
};

function measureNamed(measures: Record<string, Value | undefined>, word: string) {
  if (Object.hasOwn(measures, word)) return measures[word];
  throw new Error(t`${quoted(word)} is not one of ${Object.keys(measures).join(', ')}`);
}

/** An entrant that was refused has the reason in place of a result. */
const resultOf = <Result>(results: Partial<Record<string, Result | string>> = {}, name: string) =>
  Object.entries(results).find(([key, result]) => key === name && typeof result === 'object')?.[1] as
    Result | undefined;

const descents = new WeakMap<object, Map<Algorithm, Point[]>>();

/** Each run takes a WebAssembly memory, so a step that quotes one several times makes it once. */
function descentPath(landscape: Parameters<typeof descentIn>[0], algorithm: Algorithm): Point[] {
  const paths = descents.get(landscape) ?? descents.set(landscape, new Map()).get(landscape)!;
  return paths.get(algorithm) ?? paths.set(algorithm, descentIn(landscape, algorithm).path).get(algorithm)!;
}

const NEAR_OPTIMUM = 1.01;

const STUDIES: Record<string, Quantity> = {
  compared: {
    takes: [2, 2],
    read({ compare }, [model, measure]) {
      const result = resultOf(compare?.models?.results, model);
      if (!result) return undefined;
      const { accuracy, f1, illegal, weights } = result;
      return measureNamed({ accuracy, f1, illegal, weights }, measure);
    },
  },
  passes: {
    takes: [1, 1],
    read({ compare }, [algorithm]) {
      const pointsOf = (name: string) => resultOf(compare?.race?.results, name)?.points;
      const optimum = (compare?.race?.entrants ?? [])
        .flatMap((name) => pointsOf(name) ?? [])
        .reduce((lowest, { objective }) => Math.min(lowest, objective), Infinity);
      const points = pointsOf(algorithm);
      return (
        points && (points.find(({ objective }) => objective <= NEAR_OPTIMUM * optimum)?.passes ?? Infinity)
      );
    },
  },
  descent: {
    takes: [2, 2],
    read({ compare }, [algorithm, measure]) {
      if (!compare || !Object.hasOwn(ALGORITHM_NAMES, algorithm)) return undefined;
      const path = descentPath(compare.landscape, algorithm as Algorithm);
      const end = path.at(-1)!;
      const objective = lossAt(end) + penaltyAt(end, compare.landscape);
      return measureNamed({ iterations: path.length - 1, w1: end[0], w2: end[1], objective }, measure);
    },
  },
  sweep: {
    takes: [2, 2],
    read({ sweep }, [cost, measure]) {
      const trials = sweep?.trials.filter(({ result }) => result) ?? [];
      const trial =
        cost === 'best'
          ? trials.toSorted((a, b) => a.result!.loss - b.result!.loss)[0]
          : trials.find(({ x }) => x === Number(cost));
      if (!trial) return undefined;
      const { score, loss, trainLoss, nonZero } = trial.result!;
      return measureNamed({ C: trial.x, score, loss, trainingLoss: trainLoss, nonZero }, measure);
    },
  },
};

export const QUANTITIES = new Map(Object.entries({ ...SENTENCE, ...MODEL, ...STUDIES }));
