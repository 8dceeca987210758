import { t } from '../../../engine/language';
import { bestPaths } from '../../../engine/lattice/best-paths';
import { logSumExp } from '../../../engine/lattice/brute-force';
import { logPathProbability } from '../../../engine/lattice/probability';
import { pathScore } from '../../../engine/lattice/scores';
import { counted } from '../../../engine/wording';
import { capitalised, logText, short, shortExp } from '../../common/numbers';
import { sentences } from '../../common/words';
import type { Analysis } from '../analysis';
import type { Picture } from '../picture';
import type { NodeTarget } from '../target';

/** The labels, where they are few enough to read. */
export function spelledOut({ labels }: Analysis, path: Int32Array): string | undefined {
  const text = path.length <= 12 ? Array.from(path, (label) => labels[label]).join(' ') : undefined;
  return text && text.length <= 28 ? text : undefined;
}

function viterbiPath(analysis: Analysis): string {
  const labels = spelledOut(analysis, analysis.best.path);
  return labels ? t`the Viterbi path ${labels}` : t`the Viterbi path`;
}

function summary(analysis: Analysis): string {
  const { scores, posterior, best, gold, sentence } = analysis;
  const probability = (path: Int32Array) => shortExp(logPathProbability(scores, posterior, path));
  const [, second] = bestPaths(scores, best, 2);
  const isTied = second && pathScore(scores, second) === pathScore(scores, best.path);
  const [path, chance] = [capitalised(viterbiPath(analysis)), probability(best.path)];
  const winner = isTied
    ? t`${path} has probability ${chance}, and wins a tie by label order.`
    : t`${path} has probability ${chance}.`;
  if (!sentence.gold) return winner;
  const wrong = best.path.filter((label, i) => label !== sentence.gold![i]).length;
  if (wrong === 0) return sentences(winner, t`It is the gold path.`);
  const places = counted(wrong, 'token');
  return sentences(
    winner,
    gold
      ? t`The gold path differs at ${places} and has probability ${probability(gold)}.`
      : t`The gold path differs at ${places}.`,
  );
}

function beamVerdict({ analysis, beam, fallsOffAt }: Picture): string {
  const { best, tokens } = analysis;
  const [path, score] = [viterbiPath(analysis), logText(best.score)];
  if (fallsOffAt < 0) return t`The beam finds ${path}, with score ${score}.`;
  const lost = t`${path}, score ${score}, which falls off at position ${fallsOffAt + 1} (${tokens[fallsOffAt]})`;
  if (beam!.path.length === 0) return t`The beam runs into a dead end and misses ${lost}.`;
  const [found, foundScore] = [spelledOut(analysis, beam!.path) ?? t`a path`, logText(beam!.score)];
  return beam!.score < best.score - 1e-9
    ? t`The beam finds ${found}, score ${foundScore}, and misses ${lost}.`
    : t`The beam finds ${found}, score ${foundScore}, and ties with ${lost}.`;
}

function filling(picture: Picture, { position: i, label: b }: NodeTarget, byColumn: boolean): string {
  const { analysis, view, beam, fallsOffAt, rows } = picture;
  const { tokens, labels, length, labelCount, best } = analysis;
  const here = byColumn ? t`each label at ${tokens[i]}` : t`label ${labels[b]} at ${tokens[i]}`;
  if (view === 'beta') {
    return i === length - 1
      ? t`Nothing follows the last token, so beta is 1 for ${here}.`
      : t`Beta for ${here} sums every way to go on through ${tokens[i + 1]} to the end.`;
  }
  if (view === 'alpha') {
    return i === 0
      ? t`Alpha for ${here} is its own potential.`
      : t`Alpha for ${here} sums every way to get there: each alpha at ${tokens[i - 1]}, times the potential of its edge.`;
  }
  if (view === 'viterbi') {
    if (i === 0) return t`Delta for ${here} is its own score.`;
    return byColumn
      ? t`Delta for ${here} keeps only the best way in, and a back-pointer to it.`
      : t`Delta for ${here} keeps only the best way in, which is from ${labels[best.backPointers[i * labelCount + b]]}.`;
  }
  if (rows.rowOf(i, b) < rows.count - 1)
    return i === 0 ? t`A path starts with ${here}.` : t`The kept paths are each extended to ${here}.`;
  const kept = t`At ${tokens[i]} the beam keeps ${counted(beam!.kept[i].length, 'path')}, ending in ${beam!.kept[i].map(({ label }) => labels[label]).join(', ')}.`;
  return i === fallsOffAt ? sentences(kept, t`The Viterbi path falls off here.`) : kept;
}

function gradientPhase({ analysis, phase }: Picture, before: Analysis, rate: number): string {
  return {
    before: t`Before the update, this sentence's loss, −log P(gold), is ${short(before.loss)}.`,
    observed: t`Observed: count the features that fire along the gold path.`,
    expected: t`Expected: count them along every path, weighted by its probability. Those are the marginals.`,
    difference: t`The gradient is expected minus observed. Below 0, the model should use the feature more.`,
    updated: t`Each weight moves by −${rate} × its gradient. The loss goes from ${short(before.loss)} to ${short(analysis.loss)}.`,
  }[phase!];
}

const openings = () => ({
  alpha: t`The forward pass goes left to right, summing over all the ways to reach each node.`,
  beta: t`The backward pass goes right to left, summing over all the ways to finish. (CRF++'s beta also includes the node's own score.)`,
  viterbi: t`Viterbi is the forward pass with max in place of sum.`,
  beam: t`Beam search goes left to right, and keeps only a few partial paths.`,
});

/** A sentence on what the picture shows just now. */
export function captionOf(picture: Picture, given: Analysis, byColumn: boolean, rate: number): string {
  const { analysis, view, frame, phase, beam, ranked } = picture;
  const { labels, tokens, length, posterior, best } = analysis;
  if (!analysis.isPossible)
    return t`No path is left: the pins, bans and forbidden transitions rule out every one.`;
  if (phase) return gradientPhase(picture, given.free, rate);
  const total = `Z = ${shortExp(posterior.logZ)}`;
  const focus = frame.focus as NodeTarget;
  switch (frame.stage) {
    case 'waiting':
      return openings()[view as keyof ReturnType<typeof openings>];
    case 'filling':
      return filling(picture, focus, byColumn);
    case 'ending':
      if (view === 'alpha') return t`The last column's alphas add up to ${total}, the total over all paths.`;
      return view === 'beta'
        ? t`From the start, the same ${total} as the forward pass finds.`
        : t`The best score in the last column is ${logText((beam ?? best).score)}. Now trace it back.`;
    case 'tracing':
      if (focus.position === 0)
        return beam ? beamVerdict(picture) : sentences(t`Back at the start.`, summary(analysis));
      return focus.position === length - 1
        ? t`The best path ends in ${labels[focus.label]} at ${tokens[focus.position]}.`
        : t`The back-pointer leads to ${labels[focus.label]} at ${tokens[focus.position]}.`;
    case 'complete':
      if (beam) return beamVerdict(picture);
      if (ranked)
        return t`The best ${counted(ranked.length, 'path')} hold ${shortExp(logSumExp(Float64Array.from(ranked, ({ logProbability }) => logProbability)))} of the probability.`;
      if (view === 'gradient')
        return sentences(
          t`This sentence's loss is ${short(analysis.loss)}.`,
          analysis.sentence.fixedScores
            ? t`These differences are what flows back into the network.`
            : t`Play shows one update in slow motion.`,
        );
      return view === 'beta'
        ? t`${total}. Beta leaves out the node's own score; CRF++'s includes it.`
        : view === 'alpha'
          ? t`${total}. Play shows the forward pass.`
          : summary(analysis);
  }
}
