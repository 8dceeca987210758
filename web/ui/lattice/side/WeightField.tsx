import { t } from '../../../engine/language';
import { NumberField } from '../../common/NumberField';
import { featureOfWeight } from '../../../engine/model/sentence';
import type { Analysis } from '../analysis';
import { editWeights, endEdit } from '../edits';

const LARGEST_WEIGHT = 1e30;

/** Such as "U01:北, B" or "B, E → M". `index` is among the sentence's weights. */
export function featureName({ sentence, labels }: Analysis, index: number): { text: string; labels: string } {
  const { text, previous, label } = featureOfWeight(sentence, index);
  return { text, labels: previous < 0 ? labels[label] : `${labels[previous]} → ${labels[label]}` };
}

export function WeightField({ analysis, index }: { analysis: Analysis; index: number }) {
  const { weights, sentence } = analysis;
  const { text, labels } = featureName(analysis, index);
  const weight = weights[index];
  return (
    <NumberField
      aria-label={t`Weight of ${text} for ${labels}`}
      step={0.1}
      data-edited={weight !== sentence.weights[index] || undefined}
      value={Number(Math.abs(weight) < 1e4 ? weight.toFixed(3) : weight.toPrecision(7))}
      onChange={(value) =>
        Math.abs(value) <= LARGEST_WEIGHT && editWeights([[sentence.modelIndices[index], value]])
      }
      onBlur={endEdit}
    />
  );
}
