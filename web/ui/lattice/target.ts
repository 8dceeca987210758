/** Something in the picture that can be pointed at. An edge runs from `position - 1` into `position`. */
export type Target =
  NodeTarget | EdgeTarget | { kind: 'token'; position: number } | { kind: 'start' } | { kind: 'stop' };

export interface NodeTarget {
  kind: 'node';
  position: number;
  label: number;
}

export interface EdgeTarget {
  kind: 'edge';
  position: number;
  previous: number;
  label: number;
}

/** As a node's label: whichever the Viterbi path has there. */
export const BEST_LABEL = -1;

export const nodeAt = (position: number, label: number): NodeTarget => ({ kind: 'node', position, label });
export const edgeAt = (position: number, previous: number, label: number): EdgeTarget => ({
  kind: 'edge',
  position,
  previous,
  label,
});

export const keyOf = (target: Target): string =>
  [
    target.kind,
    'position' in target && target.position,
    'previous' in target && target.previous,
    'label' in target && target.label,
  ].join();

/** The token that a target belongs to. */
export function positionOf(target: Target, length: number): number {
  return 'position' in target
    ? Math.min(target.position, length - 1)
    : target.kind === 'start'
      ? 0
      : length - 1;
}
