import { timeCommandLine } from './command-line';
import { timeTraining, withTask } from './page';
import { type PeerResult, secondsTo } from './peer';
import { inSeconds, medianBy, times } from './report';
import type { Task, Timing } from './task';

export type Timings = Awaited<ReturnType<typeof timeBoth>>;

/** Each run in the page has a new browser, unless they are to share an open one. */
export async function timeBoth(runs: number, task: Task, sharesPage = false) {
  return {
    commandLine: await medianBy(runs, () => timeCommandLine(task)),
    page: await (sharesPage
      ? withTask(task, (page) => medianBy(runs, () => timeTraining(page)))
      : medianBy(runs, () => withTask(task, timeTraining))),
  };
}

/** A time, and how many times as fast as another it is. */
export const against = (other: number | undefined, seconds: number): string =>
  other ? `${inSeconds(seconds)} (${times(other / seconds)})` : inSeconds(seconds);

/** The peer's, the command line's and the page's times to within the tolerance of the optimum. */
export function besidePeer(task: Task, { commandLine, page }: Timings, peer?: PeerResult): string[] {
  const tolerance = task.tolerance ?? 0.001;
  const closest = timeCommandLine({ ...task, tolerance: tolerance / 100 }).objective;
  const goal = Math.min(peer?.objective ?? Infinity, closest) * (1 + tolerance);
  const peerSeconds = secondsTo(peer, goal);
  const cell = ({ seconds, objective }: Timing) =>
    objective > goal ? `${inSeconds(seconds)} (short of the optimum)` : against(peerSeconds, seconds);
  return [inSeconds(peerSeconds), cell(commandLine), cell(page)];
}
