import { useState } from 'react';
import { t } from '../../../engine/language';
import { pathScore } from '../../../engine/lattice/scores';
import { counted } from '../../../engine/wording';
import { logText } from '../../common/numbers';
import { TableLinks } from '../../common/TableLinks';
import { range } from '../../../engine/arrays';
import { phrases } from '../../common/words';
import type { Analysis } from '../analysis';
import { spelledOut } from '../explain/caption';
import { useLattice } from '../store';

const PAGE = 100;

const spelled = ({ labels }: Analysis, path: Int32Array) =>
  Array.from(path, (label) => labels[label]).join(' ');

/** A long path is told by how it differs from the best. */
function describe(analysis: Analysis, path: Int32Array): string {
  const { best, tokens, labels } = analysis;
  if (spelledOut(analysis, path)) return spelled(analysis, path);
  const changes = range(path.length).filter((i) => path[i] !== best.path[i]);
  const told = changes.slice(0, 4).map((i) => `${tokens[i]}: ${labels[path[i]]}`);
  return changes.length === 0
    ? t`the Viterbi path`
    : changes.length > 4
      ? t`${phrases(...told)} and ${changes.length - 4} more`
      : phrases(...told);
}

interface Props {
  analysis: Analysis;
  name: string;
  count: number;
  pathAt(rank: number): Int32Array;
  /** The last column. */
  measure: {
    name: string;
    text(path: Int32Array, rank: number): string;
    value(path: Int32Array, rank: number): number;
  };
}

/** Paths in order, a page at a time. A click draws one in the lattice. */
export function PathList({ analysis, name, count, pathAt, measure }: Props) {
  const [shown, setShown] = useState(PAGE);
  const picked = useLattice(({ pickedPath }) => pickedPath?.join());
  const gold = analysis.gold?.join();
  const table = () => [
    [t`path`, t`score`, measure.name],
    ...range(count)
      .map(pathAt)
      .map((path, rank) => [
        spelled(analysis, path),
        pathScore(analysis.scores, path),
        measure.value(path, rank),
      ]),
  ];
  return (
    <>
      <table className="table" aria-label={name}>
        <thead>
          <tr>
            <th>{t`Path`}</th>
            <th>{t`Score`}</th>
            <th>{measure.name}</th>
          </tr>
        </thead>
        <tbody>
          {range(Math.min(count, shown))
            .map(pathAt)
            .map((path, rank) => (
              <tr key={rank} aria-current={path.join() === picked}>
                <th scope="row">
                  <button
                    className="link"
                    onClick={() =>
                      useLattice.setState({ pickedPath: path.join() === picked ? undefined : path })
                    }
                  >
                    {describe(analysis, path)}
                  </button>
                  {path.join() === gold && <span title={t`The gold path`}> ★</span>}
                </th>
                <td>{logText(pathScore(analysis.scores, path))}</td>
                <td>{measure.text(path, rank)}</td>
              </tr>
            ))}
        </tbody>
      </table>
      {shown < count && (
        <button className="link" onClick={() => setShown(shown * 3)}>
          {t`Show more of the ${counted(count, 'path')}`}
        </button>
      )}
      <TableLinks name="paths" table={table} />
    </>
  );
}
