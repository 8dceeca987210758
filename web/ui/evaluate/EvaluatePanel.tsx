import { Button, SegmentedControl } from '@mantine/core';
import { useCallback, useMemo, useState } from 'react';
import { describeProblem } from '../../engine/errors';
import { t } from '../../engine/language';
import { grouped } from '../../engine/wording';
import type { Judge } from '../../worker/judge';
import type { ModelInfo, Part } from '../../worker/protocol';
import { Board, Pane } from '../common/Board';
import { shareWash, signedWash } from '../common/colours';
import { InContext } from '../common/InContext';
import { LabelChip } from '../common/LabelChip';
import { byType, Matrix } from '../common/Matrix';
import { asSentence } from '../common/numbers';
import { type Question, useAnswer } from '../common/useAnswer';
import { openInLattice } from '../lattice/follow';
import { HoldOutButton } from '../project/HoldOutButton';
import { saveTagged } from '../tag/save';
import { useRun } from '../training/store';
import { Scores } from './Scores';

type Report = ReturnType<Judge['report']>;
type Pair = { gold: number; predicted: number };

const PAGE = 50;

function Confusions({
  report: { labels, confusions },
  only,
  choose,
}: {
  report: Report;
  only?: Pair;
  choose(pair?: Pair): void;
}) {
  const matrix = useMemo(() => {
    const counts = new Map(
      confusions.map(({ gold, predicted, count }) => [gold * labels.length + predicted, count]),
    );
    const wrong = confusions.filter(({ gold, predicted }) => gold !== predicted);
    const used = new Set(confusions.flatMap(({ gold, predicted }) => [gold, predicted]));
    return {
      order: byType(labels).filter((label) => used.has(label)),
      importance: (label: number) =>
        wrong.reduce(
          (sum, { gold, predicted, count }) => sum + (gold === label || predicted === label ? count : 0),
          0,
        ),
      cell(gold: number, predicted: number) {
        const count = counts.get(gold * labels.length + predicted);
        if (!count || gold === predicted)
          return { text: String(count ?? ''), wash: count ? shareWash(0.3) : undefined };
        const isChosen = only?.gold === gold && only.predicted === predicted;
        return {
          text: String(count),
          wash: signedWash(-Math.sqrt(count / wrong[0].count)),
          isChosen,
          onClick: () => choose(isChosen ? undefined : { gold, predicted }),
        };
      },
    };
  }, [labels, confusions, only, choose]);
  return <Matrix name={t`Confusion matrix`} labels={labels} axes={[t`gold`, t`predicted`]} {...matrix} />;
}

function Mistakes({ part, labels, only }: { part: Part; labels: string[]; only?: Pair }) {
  const [count, setCount] = useState(PAGE);
  const { value } = useAnswer(
    useCallback<Question<ReturnType<Judge['mistakes']>>>(
      (session, id, edits) => session.mistakes(id, part, edits, count, only),
      [part, count, only],
    ),
  );
  if (!value) return <progress aria-label={t`Finding the errors`} />;
  if (value.total === 0) return <p className="muted">{t`None.`}</p>;
  return (
    <>
      <p className="muted">
        {only
          ? t`${grouped(value.total)} of ${labels[only.gold]} taken for ${labels[only.predicted]}, the most confident first. Click one to see why.`
          : t`${grouped(value.total)}, the most confident first. Click one to see why.`}
      </p>
      <table className="table" aria-label={t`Errors`}>
        <thead>
          <tr>
            <th>{t`Token`}</th>
            <th>{t`Gold`}</th>
            <th>{t`Model`}</th>
            <th title={t`The marginal of the wrong label`}>P</th>
          </tr>
        </thead>
        <tbody>
          {value.rows.map((row) => (
            <tr key={`${row.sequence} ${row.position}`}>
              <th scope="row">
                <InContext
                  {...row}
                  onClick={() => openInLattice({ part, index: row.sequence }, row.position)}
                />
              </th>
              <td>
                <LabelChip labels={labels} label={row.gold} />
              </td>
              <td>
                <LabelChip labels={labels} label={row.predicted} />
              </td>
              <td>{row.confidence.toFixed(2)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {count < value.total && (
        <button className="link" onClick={() => setCount(3 * count)}>
          {t`Show more`}
        </button>
      )}
    </>
  );
}

function Evaluation({ model }: { model: ModelInfo }) {
  const [wanted, setWanted] = useState<Part>('test');
  const [filter, setFilter] = useState<{ report?: Report; pair?: Pair }>({});
  const part = model.labelled.includes(wanted) ? wanted : model.labelled[0];
  const {
    value: report,
    problem,
    isStale,
  } = useAnswer(
    useCallback<Question<Report>>((session, id, edits) => session.evaluate(id, part, edits), [part]),
  );
  const choose = useCallback((pair?: Pair) => setFilter({ report, pair }), [report]);
  const only = filter.report === report ? filter.pair : undefined;
  const tools = (
    <>
      <SegmentedControl
        aria-label={t`Judged on`}
        data={model.labelled.map((value) => ({
          value,
          label: value === 'test' ? t`Test part` : t`Training part`,
        }))}
        value={part}
        onChange={(value) => setWanted(value as Part)}
      />
      <Button onClick={() => void saveTagged(part, 0)}>{t`Download tagged`}</Button>
      {part === 'train' && <span className="flag">{t`Scores on the training data flatter a model.`}</span>}
      {!model.labelled.includes('test') && <HoldOutButton />}
    </>
  );
  return (
    <Board
      name={t`Evaluation`}
      tools={tools}
      isBusy={isStale}
      empty={problem && asSentence(describeProblem(problem))}
    >
      {report && (
        <>
          <Pane title={t`Metrics`} control="scores">
            <Scores metrics={report.metrics} />
          </Pane>
          <Pane title={t`Confusions`} grow={1.45}>
            <Confusions report={report} only={only} choose={choose} />
          </Pane>
          <Pane title={t`Errors`} grow={1.2}>
            <Mistakes key={part} part={part} labels={report.labels} only={only} />
          </Pane>
        </>
      )}
    </Board>
  );
}

export default function EvaluatePanel() {
  const model = useRun((run) => run.model);
  if (model?.labelled.length) return <Evaluation model={model} />;
  return (
    <Board
      name={t`Evaluation`}
      empty={
        model?.kind === 'hmm' && model.origin === 'trained'
          ? t`Baum-Welch's states are not labels. With labelled data, the accuracy curve gives their many-to-one accuracy.`
          : model
            ? t`None of the data has labels that this model knows. Load such data, then open the model again.`
            : t`Train a model to judge it.`
      }
    />
  );
}
