import { create } from 'zustand';
import { createJSONStorage, persist } from 'zustand/middleware';

/** What the step on screen asks of the page around the lesson panel. */
export interface LessonLayout {
  /** The editors that show, side by side above the lower panel. */
  editors: ('data' | 'template')[];
  /** Whether the training settings and status show. */
  run: boolean;
  /** Whether the step points at the curves. */
  curves: boolean;
  /** Whether the lattice has its side panel. */
  side: boolean;
}

interface Lessons {
  open: boolean;
  /** The lesson's id. Without one the panel lists the lessons. */
  lesson?: string;
  /** Counted from 0. */
  step: number;
  /** Set while a step is on screen. Without it the page keeps its usual panels. */
  layout?: LessonLayout;
  /** Whether the workbench is in the state that the step asks for. */
  isSetUp?: boolean;
}

// The place is kept for the tab, so that a reload comes back to it.
export const useLessons = create<Lessons>()(
  persist((): Lessons => ({ open: false, step: 0 }), {
    name: 'crf-workbench-lesson-place',
    version: 1,
    storage: createJSONStorage(() => sessionStorage),
    partialize: ({ open, lesson, step }) => ({ open, lesson, step }),
  }),
);
