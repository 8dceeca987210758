import { memo } from 'react';
import { t } from '../../engine/language';
import { LabelChip } from './LabelChip';

const MOST_LABELS = 50;

interface Props {
  name: string;
  labels: string[];
  /** In the order to show them. */
  order: number[];
  /** With too many labels, those that matter most are shown. */
  importance(label: number): number;
  axes: [rows: string, columns: string];
  cell(
    row: number,
    column: number,
  ): { text: string; wash?: string; isStruck?: boolean; isChosen?: boolean; onClick?(): void };
}

/** B-X stands beside I-X: labels sorted by what follows their prefix, and O first. */
export function byType(labels: string[]): number[] {
  const key = (label: number) =>
    labels[label]
      .replace(/^O$/, '')
      .replace(
        /^([BIMELSU])(?:[-_](.*))?$/s,
        (_, role: string, type = '') => `${type}\0${'BIMELSU'.indexOf(role)}`,
      );
  return [...labels.keys()].toSorted((a, b) => (key(a) < key(b) ? -1 : 1));
}

export const Matrix = memo(function Matrix({ name, labels, order, importance, axes, cell }: Props) {
  const kept = new Set(
    order
      .map((label) => [label, importance(label)])
      .toSorted((a, b) => b[1] - a[1])
      .slice(0, MOST_LABELS)
      .map(([label]) => label),
  );
  const shown = order.filter((label) => kept.has(label));
  return (
    <>
      {shown.length < order.length && (
        <p className="muted">{t`The ${shown.length} of ${order.length} labels that matter most here.`}</p>
      )}
      <div className="matrix" role="region" aria-label={t`${name}, which scrolls`} tabIndex={0}>
        <table
          aria-label={name}
          style={{ maxWidth: `${7 + 3.25 * shown.length}rem` }}
          data-small={shown.length <= 5 || undefined}
          data-upright={shown.some((label) => labels[label].length > 3) || undefined}
        >
          <thead>
            <tr>
              <th>
                {axes[1]} →<br />
                {axes[0]} ↓
              </th>
              {shown.map((label) => (
                <th key={label} scope="col">
                  <LabelChip labels={labels} label={label} />
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {shown.map((row) => (
              <tr key={row}>
                <th scope="row">
                  <LabelChip labels={labels} label={row} />
                </th>
                {shown.map((column) => {
                  const { text, wash, isStruck, isChosen, onClick } = cell(row, column);
                  const title = `${axes[0]} ${labels[row]}, ${axes[1]} ${labels[column]}: ${text || 0}`;
                  return (
                    <td
                      key={column}
                      title={title}
                      style={{ background: wash }}
                      data-struck={isStruck || undefined}
                    >
                      {onClick ? (
                        <button aria-label={title} aria-pressed={isChosen} onClick={onClick}>
                          {text}
                        </button>
                      ) : (
                        text
                      )}
                    </td>
                  );
                })}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </>
  );
});
