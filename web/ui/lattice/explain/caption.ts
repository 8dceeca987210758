import { bestPaths } from '../../../engine/lattice/best-paths';
import { logSumExp } from '../../../engine/lattice/brute-force';
import { logPathProbability } from '../../../engine/lattice/probability';
import { pathScore } from '../../../engine/lattice/scores';
import { counted } from '../../../engine/wording';
import { logText, short, shortExp } from '../../common/numbers';
import type { Analysis } from '../analysis';
import type { Picture } from '../picture';
import type { NodeTarget } from '../target';

/** The labels, where they are few enough to read. */
export function spelledOut({ labels }: Analysis, path: Int32Array): string | undefined {
  const text = path.length <= 12 ? Array.from(path, (label) => labels[label]).join(' ') : undefined;
  return text && text.length <= 28 ? text : undefined;
}

const spelled = (analysis: Analysis, path: Int32Array) => ` ${spelledOut(analysis, path) ?? ''}`.trimEnd();

function summary(analysis: Analysis): string {
  const { scores, posterior, best, gold, sentence } = analysis;
  const probability = (path: Int32Array) => shortExp(logPathProbability(scores, posterior, path));
  const [, second] = bestPaths(scores, best, 2);
  const tie =
    second && pathScore(scores, second) === pathScore(scores, best.path)
      ? ', and wins a tie by label order'
      : '';
  const wrong = sentence.gold && best.path.filter((label, i) => label !== sentence.gold![i]).length;
  const verdict =
    wrong === undefined
      ? ''
      : wrong === 0
        ? ' It is the gold path.'
        : ` The gold path differs at ${counted(wrong, 'token')}${gold ? ` and has probability ${probability(gold)}` : ''}.`;
  return `The Viterbi path${spelled(analysis, best.path)} has probability ${probability(best.path)}${tie}.${verdict}`;
}

function beamVerdict({ analysis, beam, fallsOffAt }: Picture): string {
  const { best, tokens } = analysis;
  if (fallsOffAt < 0)
    return `The beam finds the Viterbi path${spelled(analysis, best.path)}, with score ${logText(best.score)}.`;
  const found =
    beam!.path.length > 0
      ? `finds${spelled(analysis, beam!.path) || ' a path'}, score ${logText(beam!.score)},`
      : 'runs into a dead end';
  const verb = beam!.score < best.score - 1e-9 ? 'misses' : 'ties with';
  return `The beam ${found} and ${verb} the Viterbi path${spelled(analysis, best.path)}, score ${logText(best.score)}, which falls off at position ${fallsOffAt + 1} (${tokens[fallsOffAt]}).`;
}

function filling(picture: Picture, { position: i, label: b }: NodeTarget, byColumn: boolean): string {
  const { analysis, view, beam, fallsOffAt, rows } = picture;
  const { tokens, labels, length, labelCount, best } = analysis;
  const here = byColumn ? `each label at ${tokens[i]}` : `${labels[b]} at ${tokens[i]}`;
  if (view === 'beta') {
    return i === length - 1
      ? `Nothing follows the last token, so beta is 1 for ${here}.`
      : `Beta for ${here} sums every way to go on through ${tokens[i + 1]} to the end.`;
  }
  if (view === 'alpha') {
    return i === 0
      ? `Alpha for ${here} is its own potential.`
      : `Alpha for ${here} sums every way to get there: each alpha at ${tokens[i - 1]}, times the potential of its edge.`;
  }
  if (view === 'viterbi') {
    if (i === 0) return `Delta for ${here} is its own score.`;
    return `Delta for ${here} keeps only the best way in${byColumn ? ', and a back-pointer to it' : `, which is from ${labels[best.backPointers[i * labelCount + b]]}`}.`;
  }
  if (rows.rowOf(i, b) < rows.count - 1)
    return i === 0 ? `A path starts with ${here}.` : `The kept paths are each extended to ${here}.`;
  const kept = `At ${tokens[i]} the beam keeps ${counted(beam!.kept[i].length, 'path')}, ending in ${beam!.kept[i].map(({ label }) => labels[label]).join(', ')}.`;
  return i === fallsOffAt ? `${kept} The Viterbi path falls off here.` : kept;
}

function gradientPhase({ analysis, phase }: Picture, before: Analysis, rate: number): string {
  return {
    before: `Before the update, this sentence's loss, −log P(gold), is ${short(before.loss)}.`,
    observed: 'Observed: count the features that fire along the gold path.',
    expected: 'Expected: count them along every path, weighted by its probability. Those are the marginals.',
    difference: 'The gradient is expected minus observed. Below 0, the model should use the feature more.',
    updated: `Each weight moves by −${rate} × its gradient. The loss goes from ${short(before.loss)} to ${short(analysis.loss)}.`,
  }[phase!];
}

const OPENINGS = {
  alpha: 'The forward pass goes left to right, summing over all the ways to reach each node.',
  beta: "The backward pass goes right to left, summing over all the ways to finish. (CRF++'s beta also includes the node's own score.)",
  viterbi: 'Viterbi is the forward pass with max in place of sum.',
  beam: 'Beam search goes left to right, and keeps only a few partial paths.',
};

/** A sentence on what the picture shows just now. */
export function captionOf(picture: Picture, given: Analysis, byColumn: boolean, rate: number): string {
  const { analysis, view, frame, phase, beam, ranked } = picture;
  const { labels, tokens, length, posterior, best } = analysis;
  if (!analysis.isPossible)
    return 'No path is left: the pins, bans and forbidden transitions rule out every one.';
  if (phase) return gradientPhase(picture, given.free, rate);
  const total = `Z = ${shortExp(posterior.logZ)}`;
  const focus = frame.focus as NodeTarget;
  switch (frame.stage) {
    case 'waiting':
      return OPENINGS[view as keyof typeof OPENINGS];
    case 'filling':
      return filling(picture, focus, byColumn);
    case 'ending':
      if (view === 'alpha') return `The last column's alphas add up to ${total}, the total over all paths.`;
      return view === 'beta'
        ? `From the start, the same ${total} as the forward pass finds.`
        : `The best score in the last column is ${logText((beam ?? best).score)}. Now trace it back.`;
    case 'tracing':
      if (focus.position === 0)
        return beam ? beamVerdict(picture) : `Back at the start. ${summary(analysis)}`;
      return `${focus.position === length - 1 ? 'The best path ends in' : 'The back-pointer leads to'} ${labels[focus.label]} at ${tokens[focus.position]}.`;
    case 'complete':
      if (beam) return beamVerdict(picture);
      if (ranked)
        return `The best ${counted(ranked.length, 'path')} hold ${shortExp(logSumExp(Float64Array.from(ranked, ({ logProbability }) => logProbability)))} of the probability.`;
      if (view === 'gradient')
        return `This sentence's loss is ${short(analysis.loss)}. ${analysis.sentence.fixedScores ? 'These differences are what flows back into the network.' : 'Play shows one update in slow motion.'}`;
      return view === 'beta'
        ? `${total}. Beta leaves out the node's own score; CRF++'s includes it.`
        : view === 'alpha'
          ? `${total}. Play shows the forward pass.`
          : summary(analysis);
  }
}
