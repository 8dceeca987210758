import { Button, Checkbox, NativeSelect, SegmentedControl } from '@mantine/core';
import { counted } from '../../engine/wording';
import { Board } from '../common/Board';
import { WholeField } from '../common/NumberField';
import { sameSources, useProject } from '../project/store';
import { Results } from './Results';
import { cancelStudy, startStudy, type StudyName, useExperiments } from './store';

const ON_DEVELOPMENT =
  'It trains on four fifths of the training data and measures on the rest, never on the test data.';

const STUDIES: Record<StudyName, { name: string; about: string }> = {
  suggest: {
    name: 'Suggest lines',
    about: `Searches windows, conjunctions, affixes and shapes for the lines that help most, one after another. ${ON_DEVELOPMENT}`,
  },
  worth: {
    name: 'Worth of each line',
    about: `Leaves out each template line in turn, to see how much the score drops. ${ON_DEVELOPMENT}`,
  },
  sweep: {
    name: 'Penalty sweep',
    about: `Tries C from 0.01 up. With L1 it also shows how many weights survive. ${ON_DEVELOPMENT}`,
  },
  folds: {
    name: 'Cross-validation',
    about: 'Parts the training data into folds, and scores each with a model trained on the others.',
  },
  curve: {
    name: 'Learning curve',
    about: `Trains on more and more sentences, to show whether more data would help. ${ON_DEVELOPMENT}`,
  },
};
const CHOICES = Object.entries(STUDIES).map(([value, { name }]) => ({ value, label: name }));

export default function ExperimentsPanel() {
  const { shown, studies, folds, norm, forCrfpp } = useExperiments();
  const study = studies[shown];
  const active = Object.values(studies).find(({ state }) => state === 'running');
  const isStale = useProject((sources) => !!study && !sameSources(sources, study.sources));
  const tools = (
    <>
      <SegmentedControl
        aria-label="Experiment"
        color="pine"
        data={CHOICES}
        value={shown}
        onChange={(value) => useExperiments.setState({ shown: value as StudyName })}
      />
      {shown === 'suggest' && (
        <Checkbox
          label="For CRF++"
          title="Only %x lines, which CRF++ can load"
          checked={forCrfpp}
          onChange={({ target }) => useExperiments.setState({ forCrfpp: target.checked })}
        />
      )}
      {shown === 'sweep' && (
        <NativeSelect
          aria-label="Norm to sweep"
          data={['L2', 'L1']}
          value={norm.toUpperCase()}
          onChange={({ target }) => useExperiments.setState({ norm: target.value === 'L1' ? 'l1' : 'l2' })}
        />
      )}
      {shown === 'folds' && (
        <label className="inline">
          Folds{' '}
          <WholeField
            min={2}
            max={50}
            value={folds}
            onChange={(count) => useExperiments.setState({ folds: count })}
          />
        </label>
      )}
      {active ? (
        <Button onClick={cancelStudy}>Stop</Button>
      ) : (
        <Button variant="filled" data-control="start" onClick={() => void startStudy(shown)}>
          Start
        </Button>
      )}
      {active && (
        <>
          <progress
            aria-label="Models trained"
            style={{ width: 80 }}
            {...(active.trials.length > 0 && { value: active.finished, max: active.trials.length })}
          />
          <span className="muted">
            {active === study ? counted(active.finished, 'model') : 'Another is running'}
          </span>
        </>
      )}
      {study?.state === 'cancelled' && <span className="flag">Stopped early</span>}
      {isStale && !active && <span className="flag">From before your last edit</span>}
    </>
  );
  const empty = study?.fault ? (
    <p role="alert" className="problem">
      The experiment failed: {study.fault}.
    </p>
  ) : (
    !study && STUDIES[shown].about
  );
  return (
    <Board name="Experiments" tools={tools} empty={empty}>
      {study && <Results name={shown} study={study} />}
    </Board>
  );
}
