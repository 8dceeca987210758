import { isLegal, type Scheme } from '../labels/scheme';
import type { Scores } from './scores';

/** A pin allows only this label at its position; a ban allows all but it. */
export interface Constraint {
  kind: 'pin' | 'ban';
  position: number;
  label: number;
}

/** The scores with everything ruled out at -Infinity, so that inference gives the conditional answer. */
export function constrain(scores: Scores, constraints: Constraint[], scheme?: Scheme): Scores {
  if (constraints.length === 0 && !scheme) return scores;
  const { length, labelCount } = scores;
  const node = scores.node.slice();
  const forbid = (position: number, isForbidden: (label: number) => boolean) => {
    for (let label = 0; label < labelCount; label++)
      if (isForbidden(label)) node[position * labelCount + label] = -Infinity;
  };
  for (const { kind, position, label } of constraints)
    forbid(position, (other) => (other === label) === (kind === 'ban'));
  if (!scheme) return { ...scores, node };

  forbid(0, (label) => !isLegal(scheme, -1, label));
  forbid(length - 1, (label) => !isLegal(scheme, label, -1));
  const legal = Uint8Array.from(
    { length: labelCount ** 2 },
    (_, pair) => +isLegal(scheme, Math.floor(pair / labelCount), pair % labelCount),
  );
  return {
    ...scores,
    node,
    edges: scores.edges.map((score, k) => (legal[k % legal.length] ? score : -Infinity)),
  };
}
