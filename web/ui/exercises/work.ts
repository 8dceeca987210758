import { create } from 'zustand';
import type { ExerciseChoice } from '../../engine/exercises/generate';

/** What a student has done with one blank. */
export interface Attempt {
  text: string;
  /** False while the text is still being typed. */
  isSubmitted?: boolean;
  help?: 'hint' | 'answer';
}

/** By the blank's place in the exercise. */
export type Attempts = Partial<Record<number, Attempt>>;

const NONE: Attempts = {};

/** Every exercise tried in this tab, so that a look at another loses nothing. */
const useWork = create<Partial<Record<string, Attempts>>>(() => ({}));

export const exerciseKey = ({ kind, size, seed }: ExerciseChoice): string => `${kind} ${size} ${seed}`;

export const useAttempts = (choice: ExerciseChoice): Attempts =>
  useWork((work) => work[exerciseKey(choice)] ?? NONE);

export function changeAttempt(choice: ExerciseChoice, index: number, change: Partial<Attempt>): void {
  const key = exerciseKey(choice);
  useWork.setState(({ [key]: attempts }) => ({
    [key]: { ...attempts, [index]: { text: '', ...attempts?.[index], ...change } },
  }));
}

export const clearAttempts = (choice: ExerciseChoice): void =>
  useWork.setState({ [exerciseKey(choice)]: NONE });
