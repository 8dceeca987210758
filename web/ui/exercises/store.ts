import { create } from 'zustand';
import type { ExerciseChoice } from '../../engine/exercises/generate';

/** All that a link needs to set the same exercise. */
export const useExercise = create<ExerciseChoice>(() => ({ seed: 1, kind: 'forward', size: 'small' }));
