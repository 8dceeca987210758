import { Button, NativeSelect } from '@mantine/core';
import { IconDice5, IconEraser, IconPrinter } from '@tabler/icons-react';
import { useMemo } from 'react';
import { makeExercise } from '../../engine/exercises/exercise';
import { EXERCISE_KINDS, EXERCISE_SIZES, LARGEST_SEED } from '../../engine/exercises/generate';
import { t } from '../../engine/language';
import { Board } from '../common/Board';
import { IconButton } from '../common/IconButton';
import { WholeField } from '../common/NumberField';
import { Attempt } from './Attempt';
import './exercises.css';
import { Handout } from './Handout';
import { useExercise } from './store';
import { kindName, sizeName } from './wording';
import { clearAttempts, exerciseKey } from './work';

export default function ExercisesPanel() {
  const choice = useExercise();
  const exercise = useMemo(() => makeExercise(choice), [choice]);
  const tools = (
    <>
      <NativeSelect
        aria-label={t`Kind of exercise`}
        value={choice.kind}
        data={EXERCISE_KINDS.map((value) => ({ value, label: kindName(value) }))}
        onChange={({ target }) => useExercise.setState({ kind: EXERCISE_KINDS[target.selectedIndex] })}
      />
      <NativeSelect
        aria-label={t`Size of exercise`}
        value={choice.size}
        data={EXERCISE_SIZES.map((value) => ({ value, label: sizeName(value) }))}
        onChange={({ target }) => useExercise.setState({ size: EXERCISE_SIZES[target.selectedIndex] })}
      />
      <label className="inline exercise-seed">
        {t`Exercise seed`}
        <WholeField
          min={0}
          max={LARGEST_SEED}
          value={choice.seed}
          onChange={(seed) => useExercise.setState({ seed })}
        />
      </label>
      <Button
        leftSection={<IconDice5 size={16} />}
        onClick={() => useExercise.setState({ seed: (choice.seed + 1) % (LARGEST_SEED + 1) })}
      >
        {t`Next exercise`}
      </Button>
      <Button leftSection={<IconPrinter size={16} />} onClick={() => print()}>
        {t`Print with key`}
      </Button>
      <IconButton label={t`Clear my answers`} icon={IconEraser} onClick={() => clearAttempts(choice)} />
    </>
  );
  return (
    <Board name={t`Exercise`} tools={tools}>
      <Attempt key={exerciseKey(choice)} exercise={exercise} />
      <Handout exercise={exercise} />
    </Board>
  );
}
