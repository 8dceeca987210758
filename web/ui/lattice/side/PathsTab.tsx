import { SegmentedControl } from '@mantine/core';
import { useMemo } from 'react';
import { t } from '../../../engine/language';
import { WholeField } from '../../common/NumberField';
import { shortExp } from '../../common/numbers';
import type { Analysis } from '../analysis';
import { rankPaths } from '../picture';
import { type PathsShown, useLattice } from '../store';
import { BruteForce } from './BruteForce';
import { PathList } from './PathList';
import { Samples } from './Samples';

const MOST_PATHS = 100;

function Best({ analysis }: { analysis: Analysis }) {
  const pathCount = useLattice((state) => state.pathCount);
  const ranked = useMemo(() => rankPaths(analysis, pathCount), [analysis, pathCount]);
  return (
    <>
      <label className="toolbar">
        {t`How many`}{' '}
        <WholeField
          min={1}
          max={MOST_PATHS}
          value={pathCount}
          onChange={(count) => useLattice.setState({ pathCount: count })}
        />
      </label>
      <PathList
        analysis={analysis}
        name={t`The best paths`}
        count={ranked.length}
        pathAt={(rank) => ranked[rank].path}
        measure={{
          name: t`Probability`,
          text: (_, rank) => shortExp(ranked[rank].logProbability, 7),
          value: (_, rank) => Math.exp(ranked[rank].logProbability),
        }}
      />
    </>
  );
}

const SECTIONS = { best: Best, all: BruteForce, samples: Samples };

export function PathsTab({ analysis }: { analysis: Analysis }) {
  const shown = useLattice((state) => state.pathsShown);
  const Section = SECTIONS[shown];
  return (
    <>
      <SegmentedControl
        aria-label={t`Which paths`}
        data={[
          { value: 'best', label: t`Best` },
          { value: 'all', label: t`Brute force` },
          { value: 'samples', label: t`Samples` },
        ]}
        value={shown}
        onChange={(value) => useLattice.setState({ pathsShown: value as PathsShown })}
      />
      {analysis.isPossible ? <Section analysis={analysis} /> : <p className="muted">{t`No path is left.`}</p>}
    </>
  );
}
