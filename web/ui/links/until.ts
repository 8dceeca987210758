import { useApp } from '../app/store';
import { useExercise } from '../exercises/store';
import { useLattice } from '../lattice/store';
import { useLessons } from '../lessons/store';
import { useCurrent } from '../project/current';
import { useRun } from '../training/store';

/** Resolves when the page's state first passes the test. */
export function until(isReached: () => unknown): Promise<void> {
  return new Promise((resolve) => {
    const stops = [useApp, useCurrent, useExercise, useLattice, useLessons, useRun].map((store) =>
      store.subscribe(check),
    );
    function check(): void {
      if (!isReached()) return;
      for (const stop of stops) stop();
      resolve();
    }
    check();
  });
}
