import { range } from '../../engine/arrays';
import { t } from '../../engine/language';
import { MODEL_NAMES } from '../../engine/training/settings';
import { grouped } from '../../engine/wording';
import { shareWash } from '../common/colours';
import { LabelChip } from '../common/LabelChip';
import { WholeField } from '../common/NumberField';
import { shortExp } from '../common/numbers';
import { ModelGraph } from './ModelGraph';
import { disputedIn, hasModels, type Peek, peekAtSentence } from './store';

const [MOST_TOKENS, MOST_LABELS, MOST_LISTED] = [60, 8, 6];

interface LatticeProps {
  view: Peek['views'][number];
  tokens: string[];
  /** The rows, and the positions to show. */
  labels: number[];
  positions: number[];
}

/** Marginals, with the best path boxed and the gold one starred. */
function SmallLattice({
  view: { kind, labels: names, marginals, path, gold, normalisers },
  tokens,
  labels,
  positions,
}: LatticeProps) {
  return (
    <div
      className="small-lattice"
      role="region"
      aria-label={t`${MODEL_NAMES[kind]}'s marginals, which scroll`}
      tabIndex={0}
    >
      <table aria-label={t`${MODEL_NAMES[kind]}'s marginals`}>
        <thead>
          <tr>
            <td />
            {positions.map((i) => (
              <th key={i}>{tokens[i]}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {labels.map((label) => (
            <tr key={label}>
              <th scope="row">
                <LabelChip labels={names} label={label} />
              </th>
              {positions.map((i) => (
                <td
                  key={i}
                  data-best={path[i] === label || undefined}
                  style={{ background: shareWash(marginals[i * names.length + label]) }}
                >
                  {marginals[i * names.length + label].toFixed(2)}
                  {gold[i] === label && '★'}
                  {normalisers && i + 1 < tokens.length && (
                    <small title={t`The local normaliser of the step out of this node`}>
                      Z {shortExp(normalisers[(i + 1) * names.length + label], 3, 2)}
                    </small>
                  )}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

export function SideBySide({ peek }: { peek: Peek }) {
  const { index, count, rows, views } = peek;
  const tokens = rows.map(([token]) => token);
  const disputed = disputedIn(peek);
  const first = Math.max(0, Math.min(tokens.length - MOST_TOKENS, (disputed[0] ?? 0) - 5));
  const positions = range(Math.min(tokens.length, MOST_TOKENS)).map((k) => first + k);
  const all = range(views[0].labels.length);
  const onPaths = [...disputed, ...positions]
    .flatMap((i) => [views[0].gold[i], ...views.map(({ path }) => path[i])])
    .filter((label) => label >= 0);
  const labels =
    all.length <= MOST_LABELS
      ? all
      : [...new Set(onPaths)].slice(0, 2 * MOST_LABELS).toSorted((a, b) => a - b);

  return (
    <>
      <label className="toolbar">
        <h3>{t`Sentence`}</h3>{' '}
        <WholeField
          min={1}
          max={count}
          disabled={!hasModels()}
          value={index + 1}
          onChange={(number) => void peekAtSentence(number - 1)}
        />{' '}
        {t`of ${grouped(count)}`}
        <span className="muted">{t`Marginals, with the best path boxed and the gold one starred.`}</span>
      </label>
      {disputed.length === 0 ? (
        <p className="muted">{t`The models agree on every token.`}</p>
      ) : (
        <table
          className="table"
          aria-label={t`Disagreements`}
          style={{ maxWidth: `${14 + 6 * views.length}rem` }}
        >
          <thead>
            <tr>
              <th>{t`They disagree on`}</th>
              <th>{t`Gold`}</th>
              {views.map(({ kind }) => (
                <th key={kind}>{MODEL_NAMES[kind]}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {disputed.slice(0, 5 * MOST_LISTED).map((i) => (
              <tr key={i}>
                <th scope="row">
                  {tokens[i]} ({i + 1})
                </th>
                <td>
                  <LabelChip labels={views[0].labels} label={views[0].gold[i]} name={rows[i].at(-1)} />
                </td>
                {views.map(({ kind, labels: names, path, gold }) => (
                  <td key={kind}>
                    {path[i] !== gold[i] && <span className="wrong">✗ </span>}
                    <LabelChip labels={names} label={path[i]} />
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      )}
      {views.some(({ normalisers }) => normalisers) && (
        <p className="muted">
          {t`A MEMM divides the step out of each node by the Z under it. A small Z means that the next word fits badly, and dividing hides that: label bias.`}
        </p>
      )}
      <div className="family" data-control="family">
        {views.map((view) => (
          <section key={view.kind}>
            <div>
              <h3>{MODEL_NAMES[view.kind]}</h3>
              <ModelGraph kind={view.kind} />
            </div>
            <SmallLattice view={view} tokens={tokens} labels={labels} positions={positions} />
          </section>
        ))}
      </div>
    </>
  );
}
