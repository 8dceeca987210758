import { Menu } from '@mantine/core';
import { IconDots } from '@tabler/icons-react';
import { useMemo, useState } from 'react';
import { rulesOf } from '../../engine/features/syntax';
import { t } from '../../engine/language';
import { usesTemplates } from '../../engine/training/settings';
import { counted, hundredths } from '../../engine/wording';
import { Board, Pane } from '../common/Board';
import { IconButton } from '../common/IconButton';
import { compact, dateAndTime, duration } from '../common/numbers';
import { measureName, phrases } from '../common/words';
import { useCurrent } from '../project/current';
import type { SavedRun } from '../project/schema';
import { ropeOf, useProject } from '../project/store';
import { train } from '../training/actions';
import { useRun } from '../training/store';
import { Comparison } from './Comparison';
import { describeOptions } from './describe';
import { deleteRun } from './record';

const PAGE = 30;

function restore({ template, options }: SavedRun): void {
  useProject.setState({ template: ropeOf(template), options });
  void train();
}

function RunCells({ run, number }: { run: SavedRun; number: number }) {
  const { template, options, weights, seconds, stop, tested, time, curve } = run;
  const rules = rulesOf(template);
  return (
    <>
      <th scope="row" className="text" title={`${dateAndTime(time)}\n${rules.join('\n')}`}>
        <b>#{number}</b> ·{' '}
        {phrases(usesTemplates(options.model) && counted(rules.length, 'line'), describeOptions(options))}
        <br />
        <small className="muted">
          {phrases(
            t`${compact(weights)} weights`,
            t`objective ${Number(curve.at(-1)!.objective.toPrecision(5))}`,
            duration(seconds),
            (stop === 'cancelled' || stop === 'iterations') && t`cut short`,
          )}
        </small>
      </th>
      <td>
        {tested ? (
          <>
            <b>{hundredths(tested.score)}</b>
            <br />
            <small className="muted">{measureName(tested.measure)}</small>
          </>
        ) : (
          '–'
        )}
      </td>
      <td>
        <Menu>
          <Menu.Target>
            <IconButton label={t`Actions for run ${number}`} icon={IconDots} />
          </Menu.Target>
          <Menu.Dropdown>
            <Menu.Item onClick={() => restore(run)}>{t`Go back to its template and settings`}</Menu.Item>
            <Menu.Item onClick={() => deleteRun(run.id)}>{t`Delete it`}</Menu.Item>
          </Menu.Dropdown>
        </Menu>
      </td>
    </>
  );
}

export default function RunsPanel() {
  const runs = useCurrent((current) => current.runs);
  const currentId = useRun((run) => run.runId);
  const [chosen, setChosen] = useState<(string | undefined)[]>([]);
  const [count, setCount] = useState(PAGE);
  // Until chosen, B is the model on show and A the latest other run.
  const b = runs.find(({ id }) => id === chosen[1]) ?? runs.find(({ id }) => id === currentId) ?? runs.at(-1);
  const a = runs.find(({ id }) => id === chosen[0]) ?? runs.findLast((run) => run !== b);
  const pair = useMemo(() => a && b && ([a, b] as [SavedRun, SavedRun]), [a, b]);

  return (
    <Board
      name={t`Kept runs`}
      tools={
        <span className="muted board-note">
          {t`Every run is kept with its template and settings. Choose any two as A and B.`}
        </span>
      }
      empty={runs.length === 0 && t`No run has finished yet.`}
    >
      <Pane title={t`Runs`} grow={1.1}>
        <table className="table" aria-label={t`Runs`}>
          <thead>
            <tr>
              <th>A</th>
              <th className="text">B</th>
              <th className="text">{t`Run`}</th>
              <th>{t`Test`}</th>
              <td />
            </tr>
          </thead>
          <tbody>
            {runs
              .toReversed()
              .slice(0, count)
              .map((run, k) => (
                <tr key={run.id} aria-current={run.id === currentId}>
                  {[a, b].map((side, s) => (
                    <td key={s} style={{ width: 24 }}>
                      <input
                        type="radio"
                        name={`side-${s}`}
                        aria-label={t`Run ${runs.length - k} as ${'AB'[s]}`}
                        checked={side === run}
                        onChange={() => setChosen([chosen[0], chosen[1]].with(s, run.id))}
                      />
                    </td>
                  ))}
                  <RunCells run={run} number={runs.length - k} />
                </tr>
              ))}
          </tbody>
        </table>
        {count < runs.length && (
          <button className="link" onClick={() => setCount(3 * count)}>
            {t`Show older runs`}
          </button>
        )}
      </Pane>
      {pair ? (
        <Comparison pair={pair} />
      ) : (
        <Pane title={t`Comparison`} grow={2}>
          <p className="muted">{t`Change the template or a setting, and the two runs are compared here.`}</p>
        </Pane>
      )}
    </Board>
  );
}
