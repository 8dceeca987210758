import { spawnSync } from 'node:child_process';
import type { Task } from './task';

export interface PeerResult {
  objective: number;
  tag_s: number;
  seconds_and_objective: [seconds: number, objective: number][];
}

export interface PeerOptions {
  python: string;
  peer: string | false;
}

/** Gives nothing without a peer, or for a template that CRFsuite cannot express. */
export function runPeer(
  { python, peer }: PeerOptions,
  task: Task,
  flags: string[] = [],
): PeerResult | undefined {
  if (!peer) return undefined;
  const args = [peer, task.template, task.train, task.test, ...flags];
  const { status, stdout, stderr, error } = spawnSync(python, args, { encoding: 'utf8' });
  if (status === 0) return JSON.parse(stdout) as PeerResult;
  if (stderr?.includes('cannot express')) return undefined;
  const cause = error?.message ?? stderr.trim().split('\n').at(-1);
  throw new Error(
    `CRFsuite did not run (${cause}). Name a Python that has python-crfsuite with --python, or pass --no-peer.`,
  );
}

/** Until its first iteration at or under this objective. */
export const secondsTo = (peer: PeerResult | undefined, objective: number): number | undefined =>
  peer?.seconds_and_objective.find(([, reached]) => reached <= objective)?.[0];
