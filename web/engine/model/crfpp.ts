import { spellMacro } from '../features/syntax';
import { t } from '../language';
import { MODEL_NAMES } from '../training/settings';
import { quoted } from '../wording';
import type { AnyModel } from './any-model';

const LARGEST_OFFSET = 8;
const SPACE = 32;

/** Why CRF++ could not use this model as the workbench does, if there is a reason. */
export function crfppObstacle(model: AnyModel): string | undefined {
  if (model.kind !== 'crf')
    return t`CRF++ reads only CRFs of template features, not this ${MODEL_NAMES[model.kind]}`;
  const { templates, labels, strings } = model;
  const macros = templates.flatMap((template) => template.macros);
  const wapiti = macros.find(({ command, lowerCases }) => command !== 'x' || lowerCases);
  if (wapiti)
    return t`CRF++ cannot use this model: it knows only %x, and the template has ${spellMacro(wapiti)}`;
  const far = macros.find(({ row }) => Math.abs(row) > LARGEST_OFFSET);
  if (far)
    return t`CRF++ cannot use this model: it looks at most ${LARGEST_OFFSET} rows away, and the template has ${spellMacro(far)}`;
  const spaced = labels.find((label) => label.includes(' '));
  if (spaced) return t`CRF++ cannot read data with the label ${quoted(spaced)}, which holds a space`;
  if (strings.pool.subarray(0, strings.byteLength).includes(SPACE)) {
    return t`some feature strings hold a space, which CRF++ cannot read in data or in a text model`;
  }
  return undefined;
}
