import { useLattice } from './store';

const MOST_UNDO_STEPS = 200;

/** The weight being typed in. Its keystrokes make one step to undo. */
let openIndex: number | undefined;

export function endEdit(): void {
  openIndex = undefined;
}

/** Each change is a weight's index in the whole model and its new value. */
export function editWeights(changes: [index: number, value: number][]): void {
  const index = changes.length === 1 ? changes[0][0] : undefined;
  const continues = index !== undefined && index === openIndex;
  openIndex = index;
  useLattice.setState(({ edits, undoStack }) => ({
    edits: new Map([...edits, ...changes]),
    undoStack: continues ? undoStack : [...undoStack.slice(1 - MOST_UNDO_STEPS), edits],
  }));
}

export function undoEdit(): void {
  endEdit();
  useLattice.setState(({ edits, undoStack }) => ({
    edits: undoStack.at(-1) ?? edits,
    undoStack: undoStack.slice(0, -1),
  }));
}

export function resetEdits(): void {
  endEdit();
  useLattice.setState(({ edits, undoStack }) => ({ edits: new Map(), undoStack: [...undoStack, edits] }));
}
