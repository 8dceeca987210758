import { spawnSync } from 'node:child_process';
import { join } from 'node:path';

interface PeerResult {
  objective: number;
  seconds_and_objective: [seconds: number, objective: number][];
}

/** Gives nothing for a template that CRFsuite cannot express. */
export function runPeer(python: string, script: string, folder: string): PeerResult | undefined {
  const files = ['template', 'train.txt', 'test.txt'].map((name) => join(folder, name));
  const { status, stdout, stderr, error } = spawnSync(python, [script, ...files], { encoding: 'utf8' });
  if (status === 0) return JSON.parse(stdout) as PeerResult;
  if (stderr?.includes('cannot express')) return undefined;
  const cause = error?.message ?? stderr.trim().split('\n').at(-1);
  throw new Error(
    `CRFsuite did not run (${cause}). Name a Python that has python-crfsuite with --python, or pass --no-peer.`,
  );
}
