// Lessons name things as the page shows them: positions from 1, and labels by name.
import { argmax } from '../../../engine/arrays';
import { t } from '../../../engine/language';
import { beamSearch } from '../../../engine/lattice/beam';
import { bestLabels } from '../../../engine/lattice/probability';
import { rowAt } from '../../../engine/lattice/scores';
import { quoted } from '../../../engine/wording';
import type { Analysis } from '../../lattice/analysis';
import { edgeAt, type EdgeTarget, nodeAt, type NodeTarget } from '../../lattice/target';

export function positionNamed({ length }: Analysis, word: string, first = 1): number {
  const position = Number(word);
  if (Number.isInteger(position) && position >= first && position <= length) return position - 1;
  throw new Error(t`${quoted(word)} is not a position from ${first} to ${length}`);
}

export function labelNamed({ labels }: { labels: string[] }, word: string): number {
  if (labels.includes(word)) return labels.indexOf(word);
  throw new Error(t`the model has no label ${quoted(word)}`);
}

/** `2 V` is a node, and `2 N V` the edge into it from N. */
export function cellNamed(analysis: Analysis, [position, ...names]: string[]): NodeTarget | EdgeTarget {
  const [first, second] = names.map((name) => labelNamed(analysis, name));
  return names.length === 1
    ? nodeAt(positionNamed(analysis, position), first)
    : edgeAt(positionNamed(analysis, position, 2), first, second);
}

/** A label for each token, or one of the words best, gold, beam, positions and own. */
export function pathNamed(analysis: Analysis, words: string[], beamWidth: number): Int32Array {
  const { scores, posterior, length } = analysis;
  const found = new Map([
    ['best', () => analysis.best.path],
    ['gold', () => analysis.gold],
    ['beam', () => beamSearch(scores, beamWidth).path],
    ['positions', () => bestLabels(scores, posterior)],
    ['own', () => Int32Array.from({ length }, (_, i) => argmax(rowAt(scores.node, scores, i)))],
  ]).get(words.join(' '));
  const path = found ? found() : Int32Array.from(words, (word) => labelNamed(analysis, word));
  if (path?.length === length) return path;
  throw new Error(t`${quoted(words.join(' '))} is not a path through this sentence`);
}

/** Where a weight is among the sentence's: a U string and a label, or a B string and two. */
export function weightNamed(analysis: Analysis, [text, ...names]: string[]): number {
  const { strings, offsets } = analysis.sentence;
  const offset = offsets[strings.indexOf(text)] ?? -1;
  if (offset < 0) throw new Error(t`the string ${quoted(text)} has no weights in this sentence`);
  if (names.length !== (text.startsWith('U') ? 1 : 2))
    throw new Error(
      t`a U string takes one label and a B string two, but ${quoted(text)} has ${names.length}`,
    );
  return (
    offset + names.reduce((within, name) => within * analysis.labelCount + labelNamed(analysis, name), 0)
  );
}
