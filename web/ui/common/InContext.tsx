import { t } from '../../engine/language';
import type { Context } from '../../engine/metrics/mistakes';

/** A token among its neighbours. With `onClick` it is a way into the lattice. */
export function InContext({ before, word, after, onClick }: Context & { onClick?(): void }) {
  const text = (
    <>
      <span className="muted">{before.join(' ')}</span> <b>{word}</b>{' '}
      <span className="muted">{after.join(' ')}</span>
    </>
  );
  return onClick ? (
    <button className="link in-context" title={t`Open in the lattice`} onClick={onClick}>
      {text}
    </button>
  ) : (
    text
  );
}
