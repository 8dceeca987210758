import { StateEffect, StateField, type Text } from '@codemirror/state';
import { Decoration, type DecorationSet, EditorView } from '@codemirror/view';

/** A class on a line, counted from 1, or on the characters `from` up to `to` within it. */
export interface Mark {
  line: number;
  className: string;
  from?: number;
  to?: number;
}

export const setMarks = StateEffect.define<Mark[]>();

function decorate(marks: Mark[], doc: Text): DecorationSet {
  const ranges = marks.flatMap(({ line: number, className, from, to }) => {
    if (number > doc.lines) return [];
    const line = doc.line(number);
    if (from === undefined || to === undefined)
      return [Decoration.line({ class: className }).range(line.from)];
    const end = Math.min(to, line.length);
    return from < end ? [Decoration.mark({ class: className }).range(line.from + from, line.from + end)] : [];
  });
  return Decoration.set(ranges, true);
}

export const marksField = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(marks, { changes, effects, newDoc }) {
    const effect = effects.find((candidate) => candidate.is(setMarks));
    return effect ? decorate(effect.value, newDoc) : marks.map(changes);
  },
  provide: (field) => EditorView.decorations.from(field),
});
