import { type ReactNode, useMemo } from 'react';
import { indices, range } from '../../../engine/arrays';
import { t, tx } from '../../../engine/language';
import {
  logSumExp,
  MOST_LISTED_PATHS,
  pathNumbered,
  scoreAllPaths,
} from '../../../engine/lattice/brute-force';
import { logAt } from '../../../engine/lattice/inference';
import { pathScore } from '../../../engine/lattice/scores';
import { grouped } from '../../../engine/wording';
import { shortExp } from '../../common/numbers';
import type { Analysis } from '../analysis';
import { hover, useLattice } from '../store';
import { positionOf } from '../target';
import { PathList } from './PathList';

const DIGITS = 9;
const MOST_POSITIONS = 12;

const bigCount = (log: number) => (log < 27 ? grouped(Math.round(Math.exp(log))) : shortExp(log));

export function BruteForce({ analysis }: { analysis: Analysis }) {
  const { scores, posterior, length, labelCount, tokens } = analysis;
  const all = useMemo(() => {
    const listed = scoreAllPaths(scores);
    return (
      listed && {
        ...listed,
        order: indices(listed.pathScores.length).toSorted(
          (a, b) => listed.pathScores[b] - listed.pathScores[a] || a - b,
        ),
      }
    );
  }, [scores]);
  const first = useLattice(({ selected }) =>
    Math.max(0, Math.min(length - MOST_POSITIONS, positionOf(selected, length) - MOST_POSITIONS / 2)),
  );
  const logPaths = length * Math.log(labelCount);
  const columnTotal = (i: number) =>
    logSumExp(
      Float64Array.from(range(labelCount), (b) => logAt(posterior.alpha, i, b) + logAt(posterior.beta, i, b)),
    );

  return (
    <>
      <p>
        {tx<ReactNode>`There are ${labelCount}${(<sup key="power">{length}</sup>)} = ${bigCount(logPaths)} paths.`}
        {!all && t` Up to ${grouped(MOST_LISTED_PATHS)} can be listed: try a shorter sentence.`}
      </p>
      <table className="table" aria-label={t`Ways to find Z`}>
        <thead>
          <tr>
            <th>{t`Method`}</th>
            <th>{t`Products`}</th>
            <th>Z</th>
          </tr>
        </thead>
        <tbody>
          <tr>
            <th scope="row">{t`Every path`}</th>
            <td>{length > 1 ? bigCount(logPaths + Math.log(length - 1)) : 0}</td>
            <td>{all ? shortExp(all.logZ, DIGITS) : '–'}</td>
          </tr>
          <tr>
            <th scope="row">{t`Forward pass`}</th>
            <td>{grouped((length - 1) * labelCount ** 2)}</td>
            <td>{shortExp(posterior.logZ, DIGITS)}</td>
          </tr>
          {range(Math.min(length, MOST_POSITIONS)).map((k) => (
            <tr
              key={k}
              onMouseEnter={() => hover({ kind: 'token', position: first + k })}
              onMouseLeave={() => hover()}
            >
              <th scope="row" colSpan={2}>
                {t`Σ alpha × beta at ${tokens[first + k]}`}
              </th>
              <td>{shortExp(columnTotal(first + k), DIGITS)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {all && (
        <PathList
          analysis={analysis}
          name={t`Every path`}
          count={all.order.length}
          pathAt={(rank) => pathNumbered(scores, all.order[rank])}
          measure={{
            name: t`exp(score)`,
            text: (path) => shortExp(pathScore(scores, path)),
            value: (path) => Math.exp(pathScore(scores, path)),
          }}
        />
      )}
    </>
  );
}
