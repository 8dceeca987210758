import type { ReactNode } from 'react';
import { range } from '../../engine/arrays';
import type { Exercise } from '../../engine/exercises/exercise';
import { t } from '../../engine/language';
import { withMinus } from '../../engine/wording';
import { LabelChip } from '../common/LabelChip';
import Formula from '../lattice/explain/Formula';
import { LABELS } from './wording';
import type { Working } from './working';

interface TableProps {
  title: string;
  symbol: string;
  corner: string;
  rows: number[];
  columns: ReactNode[];
  cell(row: number, column: number): { value: number; isLit: boolean };
}

function GivenTable({ title, symbol, corner, rows, columns, cell }: TableProps) {
  return (
    <table>
      <caption>
        {title}
        <Formula latex={symbol} label={title} />
      </caption>
      <thead>
        <tr>
          <td className="corner">{corner}</td>
          {columns.map((heading, column) => (
            <th key={column} scope="col">
              {heading}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <tr key={row}>
            <th scope="row">
              <LabelChip labels={LABELS} label={row} />
            </th>
            {columns.map((_, column) => (
              <td key={column} data-lit={cell(row, column).isLit || undefined}>
                {withMinus(String(cell(row, column).value))}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function Givens({ exercise, lit = [] }: { exercise: Exercise; lit?: Working['givens'] }) {
  const { arePotentials, node, edges, scores } = exercise;
  // That kind starts from alpha and beta, which stand in its nodes.
  if (exercise.kind === 'marginals') return null;
  const labels = range(scores.labelCount);
  const written = (score: string) => (arePotentials ? `e^{${score}}` : score);
  return (
    <div className="exercise-givens">
      <GivenTable
        title={arePotentials ? t`Node potentials` : t`Node scores`}
        symbol={written('u_i(b)')}
        corner="b↓ i→"
        rows={labels}
        columns={range(scores.length).map((i) => i + 1)}
        cell={(b, i) => ({
          value: node[i * labels.length + b],
          isLit: lit.some((given) => given.kind === 'node' && given.position === i && given.label === b),
        })}
      />
      <GivenTable
        title={arePotentials ? t`Transition potentials` : t`Transition scores`}
        symbol={written('t(a,b)')}
        corner="a↓ b→"
        rows={labels}
        columns={labels.map((label) => (
          <LabelChip key={label} labels={LABELS} label={label} />
        ))}
        cell={(a, b) => ({
          value: edges[a * labels.length + b],
          isLit: lit.some((given) => given.kind === 'edge' && given.previous === a && given.label === b),
        })}
      />
    </div>
  );
}
