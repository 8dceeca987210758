import { Button } from '@mantine/core';
import { t } from '../../engine/language';
import { train } from '../training/actions';
import { useChecks } from './checks';
import { setOptions } from './store';

export function HoldOutButton() {
  const canSplit = useChecks(({ data }) => (data?.sentences ?? 0) >= 5);
  const holdOut = () => {
    setOptions({ split: 0.2 });
    void train();
  };
  return canSplit && <Button onClick={holdOut}>{t`Hold out 20% for testing`}</Button>;
}
