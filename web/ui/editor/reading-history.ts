// How the data is read belongs to the text that it was chosen for, so it is undone and redone with it.
import { invertedEffects } from '@codemirror/commands';
import { StateEffect, type Transaction } from '@codemirror/state';
import type { Reading } from '../../engine/data/formats/format';

export const readingChange = StateEffect.define<{ from: Reading; to: Reading }>();

const changesIn = ({ effects }: Transaction) =>
  effects.flatMap((effect) => (effect.is(readingChange) ? [effect.value] : []));

export const readingHistory = invertedEffects.of((transaction) =>
  changesIn(transaction).map(({ from, to }) => readingChange.of({ from: to, to: from })),
);

/** The reading that an undo or a redo brings back, if it brings one. */
export const restoredReading = (transactions: readonly Transaction[]): Reading | undefined =>
  transactions.flatMap(changesIn).at(-1)?.to;
