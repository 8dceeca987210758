/** For the browser's profiler and the benchmark. */
export function noteTime(name: 'iteration' | 'tagging', start: number, detail?: number): void {
  performance.measure(name, { start, detail });
}

export const forgetTimes = (): void => performance.clearMeasures();
