import { Popover } from '@mantine/core';
import { useHotkeys } from '@mantine/hooks';
import { IconKeyboard } from '@tabler/icons-react';
import { memo, Suspense, useMemo } from 'react';
import { describeProblem } from '../../engine/errors';
import { t } from '../../engine/language';
import type { Sentence } from '../../worker/protocol';
import { ExpandButton } from '../app/ExpandButton';
import { lazyAfterFirstScreen } from '../app/first-screen';
import { IconButton } from '../common/IconButton';
import { asSentence } from '../common/numbers';
import { useAnalysis } from './analysis';
import { undoEdit } from './edits';
import { explain } from './explain/formulas';
import { ExportMenu } from './export/ExportMenu';
import { Grid } from './grid/Grid';
import { keyHelp } from './grid/keys';
import './lattice.css';
import './grid/grid.css';
import './side/side.css';
import { Legend, PathToggles } from './Legend';
import { type Picture, useActiveTarget, usePicture } from './picture';
import { Player } from './Player';
import { SentencePicker } from './SentencePicker';
import { SidePanel } from './side/SidePanel';
import { useLattice } from './store';
import { ViewBar } from './ViewBar';

const Formula = lazyAfterFirstScreen(() => import('./explain/Formula'));

/** The parts that follow the pointer. Nothing else is drawn again for a hover. */
function Pointed({ picture }: { picture: Picture }) {
  const active = useActiveTarget(picture);
  const explanation = useMemo(() => active && explain(picture, active), [picture, active]);
  return (
    <>
      <Grid picture={picture} active={active} explanation={explanation} />
      <div className="formula" data-control="formula" role="region" aria-label={t`Formula`} tabIndex={0}>
        {explanation && (
          <Suspense>
            <Formula label={t`In symbols`} latex={explanation.general} />
            <Formula label={t`In numbers`} latex={`= ${explanation.filled}`} />
          </Suspense>
        )}
      </div>
    </>
  );
}

function Stage({ sentence }: { sentence: Sentence }) {
  const given = useAnalysis(sentence);
  const picture = usePicture(given);
  return (
    <>
      <ExportMenu picture={picture} />
      <div className="stage">
        <Legend picture={picture} />
        <Pointed picture={picture} />
        <Player picture={picture} given={given} />
        <SidePanel picture={picture} given={given} />
      </div>
    </>
  );
}

const TopBar = memo(function TopBar() {
  return (
    <div className="toolbar top-bar">
      <SentencePicker />
      <div className="path-toggles">
        <PathToggles />
      </div>{' '}
      <Popover position="bottom-end" shadow="md" trapFocus returnFocus>
        <Popover.Target>
          <IconButton className="keys" label={t`Keys`} icon={IconKeyboard} />
        </Popover.Target>
        <Popover.Dropdown className="key-help" tabIndex={0}>
          <table className="table">
            <tbody>
              {keyHelp().map(([keys, action]) => (
                <tr key={keys}>
                  <th scope="row">
                    <b>{keys}</b>
                  </th>
                  <td className="text">{action}</td>
                </tr>
              ))}
            </tbody>
          </table>
        </Popover.Dropdown>
      </Popover>
      <ExpandButton />
    </div>
  );
});

export function LatticePanel() {
  const sentence = useLattice((state) => state.sentence);
  const problem = useLattice((state) => state.problem);
  useHotkeys([['mod+z', undoEdit]], ['TEXTAREA', 'INPUT']);
  return (
    <section className="panel lattice" aria-label={t`Inspector`}>
      <TopBar />
      <ViewBar />
      {sentence ? (
        <Stage sentence={sentence} />
      ) : (
        <p className="empty">
          {problem ? asSentence(describeProblem(problem)) : t`The lattice appears once there is a model.`}
        </p>
      )}
    </section>
  );
}
