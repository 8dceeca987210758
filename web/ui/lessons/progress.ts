import * as z from 'zod/mini';
import { create } from 'zustand';
import { persist } from 'zustand/middleware';

/** By lesson: the step last seen, and for each step done, its latest mark. */
const stored = z.object({
  lessons: z.record(
    z.string(),
    z.object({
      step: z.int().check(z.gte(0)),
      marks: z.record(z.string(), z.enum(['right', 'wrong', 'shown'])),
    }),
  ),
});

type Progress = z.infer<typeof stored>;
export type Marks = Progress['lessons'][string]['marks'];

const KEY = 'crf-workbench-lesson-progress';

export const useProgress = create<Progress>()(
  persist(() => ({ lessons: {} }), {
    name: KEY,
    version: 1,
    merge: (found, empty) => stored.safeParse(found).data ?? empty,
  }),
);

export function recordProgress(id: string, step: number, mark?: Marks[string]): void {
  // Another tab may have added to it.
  void useProgress.persist?.rehydrate();
  useProgress.setState(({ lessons }) => ({
    lessons: { ...lessons, [id]: { step, marks: { ...lessons[id]?.marks, ...(mark && { [step]: mark }) } } },
  }));
}

export const forgetProgress = (): void => void useProgress.setState({ lessons: {} });
