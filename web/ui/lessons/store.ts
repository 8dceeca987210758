import { create } from 'zustand';

/** What the step on screen asks of the page around the lesson panel. */
export interface LessonLayout {
  /** The editor shown under the lesson, if any. */
  editor?: 'data' | 'template';
  /** Whether the training settings and curves show. */
  run: boolean;
}

interface Lessons {
  open: boolean;
  /** The lesson's id. Without one the panel lists the lessons. */
  lesson?: string;
  /** Counted from 0. */
  step: number;
  /** Set while a step is on screen. Without it the page keeps its usual panels. */
  layout?: LessonLayout;
}

export const useLessons = create<Lessons>(() => ({ open: false, step: 0 }));
