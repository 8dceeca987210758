import { SegmentedControl } from '@mantine/core';
import { diffArrays } from 'diff';
import { type ReactNode, useMemo, useState } from 'react';
import { linesOf } from '../../engine/features/syntax';
import { t, tx } from '../../engine/language';
import { pairedBootstrap } from '../../engine/metrics/bootstrap';
import { alignedLabellings, changedTokens, type TestSet } from '../../engine/metrics/compare';
import { contextOf } from '../../engine/metrics/mistakes';
import { grouped } from '../../engine/wording';
import { Pane } from '../common/Board';
import { BLUE, ORANGE, signedWash } from '../common/colours';
import { InContext } from '../common/InContext';
import { LabelChip } from '../common/LabelChip';
import { points } from '../common/numbers';
import { SmallChart } from '../common/SmallChart';
import { measureName } from '../common/words';
import { openInLattice } from '../lattice/follow';
import { useCurrent } from '../project/current';
import { HoldOutButton } from '../project/HoldOutButton';
import type { SavedRun } from '../project/schema';
import { useRun } from '../training/store';
import { describeOptions } from './describe';

const PAGE = 50;

type Pair = [SavedRun, SavedRun];

function Changes({ pair: [a, b] }: { pair: Pair }) {
  const lines = (run: SavedRun) => [
    ...linesOf(run.template).filter((line) => line.trim() !== ''),
    `(${describeOptions(run.options)})`,
  ];
  const changes = diffArrays(lines(a), lines(b)).filter(({ added, removed }) => added || removed);
  return (
    <div role="group" aria-label={t`Template diff`}>
      <b>{t`From A to B`}</b>
      {changes.length === 0 && <p className="muted">{t`The same template and settings.`}</p>}
      {changes.flatMap(({ added, value }, k) =>
        value.map((line, j) => (
          <div
            key={`${k} ${j}`}
            style={{ background: signedWash(added ? 0.35 : -0.35), overflowWrap: 'anywhere' }}
          >
            <code>
              {added ? '+' : '−'} {line}
            </code>
          </div>
        )),
      )}
      {a.dataId !== b.dataId && <p className="flag">{t`The training data differs too.`}</p>}
    </div>
  );
}

function Curves({ pair }: { pair: Pair }) {
  const chart = (key: 'objective' | 'testAccuracy' | 'trainAccuracy') => ({
    series: pair.map(({ curve }, k) => ({
      name: 'AB'[k],
      colour: k ? BLUE : ORANGE,
      dash: k ? undefined : '5 3',
      points: curve.map((point) => ({ x: point.iteration, y: point[key]! })),
    })),
    xRange: [0, Math.max(1, ...pair.map(({ curve }) => curve.at(-1)!.iteration))] as [number, number],
  });
  const isTested = pair.every(({ tested }) => tested);
  return (
    <div className="toolbar">
      <SmallChart title={t`Objective by iteration`} {...chart('objective')} />
      <SmallChart
        title={isTested ? t`Test accuracy` : t`Training accuracy`}
        yScale="share"
        {...chart(isTested ? 'testAccuracy' : 'trainAccuracy')}
      />
    </div>
  );
}

function useVerdict([a, b]: Pair, testSet?: TestSet) {
  return useMemo(() => {
    if (!testSet) return undefined;
    const [first, second] = alignedLabellings(testSet, [a.tested!, b.tested!]);
    return {
      first,
      second,
      words: testSet.words.split('\n'),
      ...pairedBootstrap(first, second),
      ...changedTokens(first, second),
    };
  }, [a, b, testSet]);
}

function ChangedTokens({
  verdict,
  canOpen,
}: {
  verdict: NonNullable<ReturnType<typeof useVerdict>>;
  canOpen: boolean;
}) {
  const { first, second, words } = verdict;
  const [kind, setKind] = useState<'fixed' | 'broken'>('fixed');
  const [count, setCount] = useState(PAGE);
  const kinds = [
    { value: 'fixed', label: t`${grouped(verdict.fixed.length)} fixed` },
    { value: 'broken', label: t`${grouped(verdict.broken.length)} broken` },
  ];
  return (
    <>
      <SegmentedControl
        aria-label={t`Changed tokens`}
        data={kinds}
        value={kind}
        onChange={(value) => setKind(value as typeof kind)}
      />
      <table className="table" aria-label={kind === 'fixed' ? t`Tokens fixed` : t`Tokens broken`}>
        <thead>
          <tr>
            <th>{t`Token`}</th>
            <th>A</th>
            <th>B</th>
          </tr>
        </thead>
        <tbody>
          {verdict[kind].slice(0, count).map((token) => {
            const index = first.sequenceStarts.findLastIndex((start) => start <= token);
            const position = token - first.sequenceStarts[index];
            return (
              <tr key={token}>
                <th scope="row">
                  <InContext
                    {...contextOf((k) => words[k], first.sequenceStarts, index, position)}
                    onClick={canOpen ? () => openInLattice({ part: 'test', index }, position) : undefined}
                  />
                </th>
                {[first, second].map(({ labels, predicted }, k) => (
                  <td key={k}>
                    <LabelChip labels={labels} label={predicted[token]} />
                  </td>
                ))}
              </tr>
            );
          })}
        </tbody>
      </table>
      {count < verdict[kind].length && (
        <button className="link" onClick={() => setCount(3 * count)}>
          {t`Show more`}
        </button>
      )}
    </>
  );
}

function judgementOf({ low, high }: { low: number; high: number }): string {
  if (low > 0) return t`B is really better:`;
  if (high < 0) return t`A is really better:`;
  return low === high ? t`They score the same:` : t`This could be chance:`;
}

export function Comparison({ pair }: { pair: Pair }) {
  const [a, b] = pair;
  const testSet = useCurrent(({ testSets }) =>
    testSets.find(({ id }) => id === a.tested?.testSetId && id === b.tested?.testSetId),
  );
  const runId = useRun((run) => run.runId);
  const canOpen = useCurrent(
    ({ runs }) => runs.find(({ id }) => id === runId)?.tested?.testSetId === testSet?.id,
  );
  const verdict = useVerdict(pair, testSet);
  return (
    <>
      <Pane title={t`Comparison`} grow={1.05}>
        {verdict ? (
          <p role="note">
            {tx<ReactNode>`${(
              <span key="difference" className="headline">
                {points(verdict.difference)}
              </span>
            )} ${measureName(b.tested!.measure)} for B. ${(<b key="verdict">{judgementOf(verdict)}</b>)} the 95% paired-bootstrap interval is ${points(verdict.low)} to ${points(verdict.high)}.`}
          </p>
        ) : (
          <p>
            {a.tested && b.tested
              ? t`These runs had different test data, so their scores cannot be compared.`
              : t`To compare scores, both runs need the same test data.`}{' '}
            {!b.tested && <HoldOutButton />}
          </p>
        )}
        <Changes pair={pair} />
        <Curves pair={pair} />
      </Pane>
      {verdict && (
        <Pane title={t`Tokens that changed`} grow={0.9}>
          <ChangedTokens verdict={verdict} canOpen={canOpen} />
        </Pane>
      )}
    </>
  );
}
