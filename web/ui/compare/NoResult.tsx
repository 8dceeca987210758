import { t } from '../../engine/language';
import { asSentence } from '../common/numbers';

/** In place of an entrant's figures: why it was refused, or that it is waiting or was stopped. */
export function NoResult({
  columns,
  refusal,
  isRunning,
}: {
  columns: number;
  refusal?: string;
  isRunning: boolean;
}) {
  return (
    <td colSpan={columns} className="text muted">
      {refusal ? asSentence(refusal) : isRunning ? '…' : t`Stopped`}
    </td>
  );
}
