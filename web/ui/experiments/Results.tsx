import { Button } from '@mantine/core';
import type { ReactNode } from 'react';
import { meanAndDeviation, type NamedTrial } from '../../engine/experiments/studies';
import { candidatesFor } from '../../engine/experiments/suggest';
import type { TrialResult } from '../../engine/experiments/trial';
import type { Recipe } from '../../engine/features/recipes';
import { t, tx } from '../../engine/language';
import { counted, grouped, hundredths } from '../../engine/wording';
import { Pane } from '../common/Board';
import { BLUE, GREEN, ORANGE, signedWash, VIOLET } from '../common/colours';
import { compact, points, short } from '../common/numbers';
import { SmallChart } from '../common/SmallChart';
import { TableLinks } from '../common/TableLinks';
import { measureName } from '../common/words';
import { setOptions } from '../project/store';
import { addLines } from '../template/InsertMenu';
import { train } from '../training/actions';
import './experiments.css';
import type { Study, StudyName } from './store';

type Done = NamedTrial & TrialResult;

const doneOf = ({ trials }: Study): Done[] =>
  trials.flatMap(({ result, ...trial }) => (result ? [{ ...trial, ...result }] : []));
const gainCell = (gain: number) => (
  <td style={{ background: signedWash(Math.tanh(100 * gain)) }}>{points(gain)}</td>
);

interface TableProps {
  rows: Done[];
  first: string;
  best?: Done;
  extra?: { name: string; cell(row: Done): ReactNode };
}

function TrialTable({ rows, first, best, extra }: TableProps) {
  const measure = measureName(rows[0].measure);
  const table = () => [
    [first, measure, t`held-out loss`, t`training loss`, t`weights`, t`non-zero`],
    ...rows.map((row) => [row.name, 100 * row.score, row.loss, row.trainLoss, row.weights, row.nonZero]),
  ];
  return (
    <>
      <table className="table" aria-label={t`Results`} data-control="experiment">
        <thead>
          <tr>
            <th>{first}</th>
            <th>{measure}</th>
            <th title={t`Held-out negative log-likelihood, a token`}>{t`Loss`}</th>
            <th>{t`Non-zero weights`}</th>
            {extra && <th>{extra.name}</th>}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, k) => (
            <tr key={k} aria-current={row === best}>
              <th scope="row">
                <code>{row.name}</code>
              </th>
              <td>{hundredths(row.score)}</td>
              <td>{short(row.loss, 5)}</td>
              <td>{grouped(row.nonZero)}</td>
              {extra?.cell(row)}
            </tr>
          ))}
        </tbody>
      </table>
      <TableLinks name="experiment" table={table} />
    </>
  );
}

function Charts({
  rows,
  x,
  formatX,
  withSparsity,
}: {
  rows: Done[];
  x(row: Done): number;
  formatX(value: number): string;
  withSparsity?: boolean;
}) {
  const line = (name: string, colour: string, y: (row: Done) => number, dash?: string) => ({
    name,
    colour,
    dash,
    points: rows.map((row) => ({ x: x(row), y: y(row) })),
  });
  const axis = { xRange: [x(rows[0]), x(rows.at(-1)!)] as [number, number], xTicks: rows.map(x), formatX };
  return (
    <Pane title={t`Curves`}>
      <div className="toolbar">
        <SmallChart
          title={t`Development ${measureName(rows[0].measure)}`}
          yScale="linear"
          series={[line(t`score`, GREEN, (row) => 100 * row.score)]}
          {...axis}
        />
        <SmallChart
          title={t`Loss`}
          series={[
            line(t`development`, BLUE, (row) => row.loss),
            line(t`training`, ORANGE, (row) => row.trainLoss, '5 3'),
          ]}
          {...axis}
        />
        {withSparsity && (
          <SmallChart
            title={t`Non-zero weights`}
            series={[line(t`weights`, VIOLET, (row) => row.nonZero)]}
            {...axis}
          />
        )}
      </div>
    </Pane>
  );
}

function Worth({ study }: { study: Study }) {
  const rows = doneOf(study).map((row) => (row.x ? row : { ...row, name: t`All lines` }));
  const whole = study.trials[0].result;
  const worth = (row: Done) => (whole && row.x ? whole.score - row.score : Infinity);
  return (
    <Pane title={t`The worth of each line`}>
      <p className="muted">
        {t`Each row is the model without that line. A line near 0 may be useless, or covered by another.`}
      </p>
      <TrialTable
        rows={rows.toSorted((a, b) => worth(b) - worth(a) || 0)}
        first={t`Without`}
        extra={{ name: t`Its worth`, cell: (row) => (worth(row) < Infinity ? gainCell(worth(row)) : <td />) }}
      />
    </Pane>
  );
}

function Sweep({ study }: { study: Study }) {
  const rows = doneOf(study);
  const best = rows.reduce((leader, row) => (row.score > leader.score ? row : leader));
  const penalty = best.settings.l1 > 0 ? 'l1' : 'l2';
  const adopt = () => {
    setOptions({ penalty, cost: best.x });
    void train();
  };
  return (
    <>
      <Pane title={t`The ${penalty.toUpperCase()} penalty`}>
        <div className="toolbar">
          <span className="spacer">
            {tx<ReactNode>`The training loss always falls as C grows; the development score is best at ${(<b key="best">{best.name}</b>)}.`}
          </span>
          <Button onClick={adopt}>{t`Use ${best.name}`}</Button>
        </div>
        <TrialTable rows={rows} first={t`Cost`} best={best} />
      </Pane>
      <Charts
        rows={rows}
        x={(row) => Math.log10(row.x!)}
        formatX={(log) => compact(10 ** log)}
        withSparsity={penalty === 'l1'}
      />
    </>
  );
}

function Folds({ study }: { study: Study }) {
  const rows = doneOf(study).map((row) => ({ ...row, name: t`Fold ${row.fold!.index + 1}` }));
  const { mean, deviation } = meanAndDeviation(rows.map(({ score }) => score));
  const figure = (
    <span key="mean" className="headline">
      {hundredths(mean)}
    </span>
  );
  const [measure, folds] = [measureName(rows[0].measure), counted(rows.length, 'fold')];
  return (
    <Pane title={t`Cross-validation`}>
      <p>
        {rows.length > 1
          ? tx<ReactNode>`${figure} mean ${measure} over ${folds}, with a standard deviation of ${hundredths(deviation)}.`
          : tx<ReactNode>`${figure} mean ${measure} over ${folds}.`}
      </p>
      <TrialTable rows={rows} first={t`Held out`} />
    </Pane>
  );
}

function Curve({ study }: { study: Study }) {
  const rows = doneOf(study).map((row) => ({ ...row, name: counted(row.sentences, 'sentence') }));
  return (
    <>
      <Pane title={t`Learning curve`}>
        <p className="muted">{t`If the score is still rising at the end, more labelled data would help.`}</p>
        <TrialTable rows={rows} first={t`Trained on`} />
      </Pane>
      <Charts rows={rows} x={(row) => row.sentences} formatX={compact} />
    </>
  );
}

/** A kept recipe has the words of the language that it was found in. */
function meaningOf({ kind, body, meaning }: Recipe): string {
  const known = [true, false].flatMap((byCharacter) => candidatesFor({ columns: Infinity, byCharacter }));
  return known.find((recipe) => recipe.kind === kind && recipe.body === body)?.meaning ?? meaning;
}

function Suggestions({ study: { suggestions, state } }: { study: Study }) {
  if (suggestions.length === 0)
    return (
      <p className="empty">
        {state === 'running'
          ? t`Trying every candidate line once…`
          : state === 'done'
            ? t`No line lowers the development loss enough to suggest it.`
            : t`No line was chosen yet.`}
      </p>
    );
  const [{ before: start }, { result: end }] = [suggestions[0], suggestions.at(-1)!];
  const measure = measureName(end.measure);
  const highest = Math.max(...suggestions.map(({ result }) => result.score));
  const adopt = (count: number) => {
    addLines(suggestions.slice(0, count).map(({ recipe }) => recipe));
    void train();
  };
  return (
    <Pane title={t`Suggested lines`}>
      <div className="toolbar">
        <span className="spacer">
          {tx<ReactNode>`${(
            <span key="gain" className="headline">
              {points(end.score - start.score)}
            </span>
          )} ${measure} on the development split, from ${hundredths(start.score)} to ${hundredths(end.score)}.`}
        </span>
        <Button variant="filled" onClick={() => adopt(suggestions.length)}>
          {t`Add all`}
        </Button>
      </div>
      <p className="muted">
        {t`Lines are chosen by the loss, which is steadier than ${measure} on little data. The row with the best ${measure} is shaded.`}
      </p>
      <table className="table suggestions" aria-label={t`Suggested lines`} data-control="experiment">
        <thead>
          <tr>
            <th>{t`Template line`}</th>
            <th title={t`Lines are chosen by this`}>{t`Loss`}</th>
            <th>{measure}</th>
            <th>{t`Gain`}</th>
            <th className="optional">{t`Weights`}</th>
            <td />
          </tr>
        </thead>
        <tbody>
          {suggestions.map(({ recipe, result, before }, k) => (
            <tr key={k} aria-current={result.score === highest}>
              <th scope="row">
                <code>{recipe.body || (recipe.kind === 'B' ? 'B' : 'Ubias')}</code>{' '}
                <span className="muted">{meaningOf(recipe)}</span>
              </th>
              <td>{points(result.loss / before.loss - 1).slice(0, -1)}%</td>
              <td>{hundredths(result.score)}</td>
              {gainCell(result.score - before.score)}
              <td className="optional">{compact(result.weights)}</td>
              <td>
                <button className="link" onClick={() => adopt(k + 1)}>
                  {t`Add up to here`}
                </button>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </Pane>
  );
}

export function Results({ name, study }: { name: StudyName; study: Study }) {
  const View = { suggest: Suggestions, worth: Worth, sweep: Sweep, folds: Folds, curve: Curve }[name];
  return name === 'suggest' || study.finished > 0 ? (
    <View study={study} />
  ) : (
    <p className="empty">{study.state === 'running' ? t`Training…` : t`Nothing had finished.`}</p>
  );
}
