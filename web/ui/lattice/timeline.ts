// The steps of each animation. A pass fills the cells a column at a time, reaches its end node, and for
// Viterbi and beam search then walks back. The gradient's animation is five phases.
import type { Path } from '../../engine/lattice/scores';
import type { Rows } from './rows';
import { nodeAt, type Target } from './target';
import type { View } from './views';

export const GRADIENT_PHASES = ['before', 'observed', 'expected', 'difference', 'updated'] as const;

export interface Frame {
  stage: 'waiting' | 'filling' | 'ending' | 'tracing' | 'complete';
  /** What this step has just worked out. */
  focus?: Target;
  isShown(position: number, row: number): boolean;
  /** The first position of the winning path that is known. */
  knownFrom: number;
}

export const COMPLETE: Frame = { stage: 'complete', isShown: () => true, knownFrom: 0 };

export class Timeline {
  /** 0 if the view has no animation. */
  readonly last: number;
  /** The step that looks like the picture at rest. */
  readonly rest: number;
  private readonly cells: number;

  constructor(
    private readonly view: View,
    private readonly length: number,
    private readonly rows: Rows,
  ) {
    this.cells = length * rows.count;
    const steps = {
      alpha: this.cells + 1,
      beta: this.cells + 1,
      viterbi: this.cells + 1 + length,
      beam: this.cells + 1 + length,
      gradient: GRADIENT_PHASES.length - 1,
    };
    this.last = view in steps ? steps[view as keyof typeof steps] : 0;
    this.rest = view === 'gradient' ? GRADIENT_PHASES.indexOf('difference') : this.last;
  }

  /** The step after or before `step`. A finished picture starts again when stepped forward. */
  move(step: number | undefined, direction: 1 | -1, byColumn: boolean): number {
    const from = step ?? (direction > 0 ? 0 : this.rest);
    const { count } = this.rows;
    const isFilling = this.view !== 'gradient' && from + direction <= this.cells;
    const next =
      byColumn && isFilling
        ? count * (direction > 0 ? Math.floor(from / count) + 1 : Math.ceil(from / count) - 1)
        : from + direction;
    return Math.max(0, Math.min(this.last, next));
  }

  frame(step: number | undefined, winner: Path): Frame {
    const { view, length, rows, cells } = this;
    if (step === undefined || this.last === 0 || view === 'gradient') return COMPLETE;
    const order = (position: number) => (view === 'beta' ? length - 1 - position : position);
    const isShown = (position: number, row: number) => order(position) * rows.count + row < step;
    if (step === 0) return { stage: 'waiting', isShown, knownFrom: length };
    if (step <= cells) {
      const position = order(Math.floor((step - 1) / rows.count));
      return {
        stage: 'filling',
        focus: nodeAt(position, rows.labelAt(position, (step - 1) % rows.count)),
        isShown,
        knownFrom: length,
      };
    }
    if (step === cells + 1 || winner.length === 0)
      return {
        stage: 'ending',
        focus: { kind: view === 'beta' ? 'start' : 'stop' },
        isShown,
        knownFrom: length,
      };
    const knownFrom = Math.max(0, length - (step - cells - 1));
    return { stage: 'tracing', focus: nodeAt(knownFrom, winner[knownFrom]), isShown, knownFrom };
  }
}
