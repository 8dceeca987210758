import { t } from '../../engine/language';
import { MODEL_NAMES } from '../../engine/training/settings';
import { grouped, hundredths } from '../../engine/wording';
import { Pane } from '../common/Board';
import { duration } from '../common/numbers';
import { useApp } from '../app/store';
import { openInLattice } from '../lattice/follow';
import { sameSources, setOptions, useProject } from '../project/store';
import { train } from '../training/actions';
import { NoResult } from './NoResult';
import { SideBySide } from './SideBySide';
import { disputedIn, type Summary, useCompare } from './store';

function Figures({ accuracy, f1, illegal, weights, trainSeconds, tagSeconds }: Summary) {
  return [
    hundredths(accuracy),
    hundredths(f1),
    illegal === undefined ? '–' : grouped(illegal),
    grouped(weights),
    duration(trainSeconds),
    duration(tagSeconds),
  ].map((text, k) => <td key={k}>{text}</td>);
}

export function Models() {
  const { entrants, results, isRunning, sources } = useCompare(({ models }) => models!);
  const peek = useCompare((state) => state.peek);
  const hasTest = sources.test.length > 0 || sources.options.split > 0;
  return (
    <Pane
      title={hasTest ? t`Scores on the test data` : t`Scores on the training data, for want of test data`}
    >
      <table className="table" aria-label={t`Models`} data-control="comparison">
        <thead>
          <tr>
            <th>{t`Model`}</th>
            <th>{t`Accuracy`}</th>
            <th>{t`Span F1`}</th>
            <th>{t`Illegal transitions`}</th>
            <th>{t`Weights`}</th>
            <th>{t`Training time`}</th>
            <th>{t`Tagging time`}</th>
            <td />
          </tr>
        </thead>
        <tbody>
          {entrants.map((model) => {
            const result = results[model];
            const open = async () => {
              setOptions({ model, algorithm: 'fast', rate: 0 });
              useApp.setState({ panel: 'Lattice' });
              await train();
              if (peek && sameSources({ ...useProject.getState(), options: sources.options }, sources))
                openInLattice(
                  { part: hasTest ? 'test' : 'train', index: peek.index },
                  disputedIn(peek)[0] ?? 0,
                );
            };
            return (
              <tr key={model}>
                <th scope="row" style={{ whiteSpace: 'nowrap' }}>
                  <b>{MODEL_NAMES[model]}</b>
                </th>
                {typeof result === 'object' ? (
                  <>
                    <Figures {...result} />
                    <td>
                      <button className="link" onClick={() => void open()}>
                        {t`Its lattice`}
                      </button>
                    </td>
                  </>
                ) : (
                  <NoResult columns={7} refusal={result} isRunning={isRunning} />
                )}
              </tr>
            );
          })}
        </tbody>
      </table>
      {peek && <SideBySide peek={peek} />}
    </Pane>
  );
}
