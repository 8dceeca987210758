import { Button, Checkbox, NativeSelect, SegmentedControl } from '@mantine/core';
import { t } from '../../engine/language';
import { counted } from '../../engine/wording';
import { Board } from '../common/Board';
import { WholeField } from '../common/NumberField';
import { sentences } from '../common/words';
import { sameSources, useProject } from '../project/store';
import { Results } from './Results';
import { cancelStudy, startStudy, type StudyName, useExperiments } from './store';

const onDevelopment = (about: string) =>
  sentences(
    about,
    t`It trains on four fifths of the training data and measures on the rest, never on the test data.`,
  );

const studyWords = (): Record<StudyName, { name: string; about: string }> => ({
  suggest: {
    name: t`Suggest lines`,
    about: onDevelopment(
      t`Searches windows, conjunctions, affixes and shapes for the lines that help most, one after another.`,
    ),
  },
  worth: {
    name: t`Worth of each line`,
    about: onDevelopment(t`Leaves out each template line in turn, to see how much the score drops.`),
  },
  sweep: {
    name: t`Penalty sweep`,
    about: onDevelopment(t`Tries C from 0.01 up. With L1 it also shows how many weights survive.`),
  },
  folds: {
    name: t`Cross-validation`,
    about: t`Parts the training data into folds, and scores each with a model trained on the others.`,
  },
  curve: {
    name: t`Learning curve`,
    about: onDevelopment(t`Trains on more and more sentences, to show whether more data would help.`),
  },
});
const choices = () => Object.entries(studyWords()).map(([value, { name }]) => ({ value, label: name }));

export default function ExperimentsPanel() {
  const { shown, studies, folds, norm, forCrfpp } = useExperiments();
  const study = studies[shown];
  const active = Object.values(studies).find(({ state }) => state === 'running');
  const isStale = useProject((sources) => !!study && !sameSources(sources, study.sources));
  const tools = (
    <>
      <SegmentedControl
        aria-label={t`Experiment`}
        color="pine"
        data={choices()}
        value={shown}
        onChange={(value) => useExperiments.setState({ shown: value as StudyName })}
      />
      {shown === 'suggest' && (
        <Checkbox
          label={t`For CRF++`}
          title={t`Only %x lines, which CRF++ can load`}
          checked={forCrfpp}
          onChange={({ target }) => useExperiments.setState({ forCrfpp: target.checked })}
        />
      )}
      {shown === 'sweep' && (
        <NativeSelect
          aria-label={t`Norm to sweep`}
          data={['L2', 'L1']}
          value={norm.toUpperCase()}
          onChange={({ target }) => useExperiments.setState({ norm: target.value === 'L1' ? 'l1' : 'l2' })}
        />
      )}
      {shown === 'folds' && (
        <label className="inline">
          {t`Folds`}{' '}
          <WholeField
            min={2}
            max={50}
            value={folds}
            onChange={(count) => useExperiments.setState({ folds: count })}
          />
        </label>
      )}
      {active ? (
        <Button onClick={cancelStudy}>{t`Stop`}</Button>
      ) : (
        <Button variant="filled" data-control="start" onClick={() => void startStudy(shown)}>
          {t`Start`}
        </Button>
      )}
      {active && (
        <>
          <progress
            aria-label={t`Models trained`}
            style={{ width: 80 }}
            {...(active.trials.length > 0 && { value: active.finished, max: active.trials.length })}
          />
          <span className="muted">
            {active === study ? counted(active.finished, 'model') : t`Another is running`}
          </span>
        </>
      )}
      {study?.state === 'cancelled' && <span className="flag">{t`Stopped early`}</span>}
      {isStale && !active && <span className="flag">{t`From before your last edit`}</span>}
    </>
  );
  const empty = study?.fault ? (
    <p role="alert" className="problem">
      {t`The experiment failed: ${study.fault}.`}
    </p>
  ) : (
    !study && studyWords()[shown].about
  );
  return (
    <Board name={t`Experiments`} tools={tools} empty={empty}>
      {study && <Results name={shown} study={study} />}
    </Board>
  );
}
