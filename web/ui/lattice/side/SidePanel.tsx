import { Tabs } from '@mantine/core';
import { memo } from 'react';
import { t } from '../../../engine/language';
import type { Analysis } from '../analysis';
import type { Picture } from '../picture';
import { type SideTab, useLattice } from '../store';
import { GradientTab } from './GradientTab';
import { PathsTab } from './PathsTab';
import { WhatIfTab } from './WhatIfTab';
import { WhyTab } from './WhyTab';

const tabNames = (): Record<SideTab, string> => ({
  why: t`Why`,
  paths: t`Paths`,
  gradient: t`Counts`,
  whatIf: t`What if`,
});

export const SidePanel = memo(function SidePanel({
  picture: { selected },
  given,
}: {
  picture: Picture;
  given: Analysis;
}) {
  const tab = useLattice((state) => state.sideTab);
  return (
    <Tabs
      className="side"
      data-control="side"
      value={tab}
      onChange={(sideTab) => useLattice.setState({ sideTab: sideTab as SideTab })}
      keepMounted={false}
    >
      <Tabs.List grow>
        {Object.entries(tabNames()).map(([value, name]) => (
          <Tabs.Tab key={value} value={value} px={6} py={7}>
            {name}
          </Tabs.Tab>
        ))}
      </Tabs.List>
      <Tabs.Panel value={tab} className="stack" tabIndex={0} key={tab} data-control={`${tab}-tab`}>
        {tab === 'why' && <WhyTab analysis={given} selected={selected} />}
        {tab === 'paths' && <PathsTab analysis={given} />}
        {tab === 'gradient' && <GradientTab analysis={given.free} />}
        {tab === 'whatIf' && <WhatIfTab analysis={given} />}
      </Tabs.Panel>
    </Tabs>
  );
});
