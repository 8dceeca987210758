import { t } from '../../../engine/language';
import { counted } from '../../../engine/wording';
import { phrases } from '../../common/words';
import type { Picture } from '../picture';

/** How the numbers differ from the trained model's own, for a picture or table that leaves the page. */
export function captionForExport({
  readings,
  analysis: { sentence, weights, free },
  analysis,
}: Picture): string {
  const edited = weights.filter((weight, k) => weight !== sentence.weights[k]).length;
  return phrases(
    readings.quantity,
    sentence.iteration !== undefined && t`at iteration ${sentence.iteration}`,
    edited > 0 && t`with ${counted(edited, 'weight')} changed`,
    free !== analysis && t`given the pins, bans and forbidden transitions`,
  );
}
