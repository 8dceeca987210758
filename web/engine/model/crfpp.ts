import { spellMacro } from '../features/syntax';
import { quoted } from '../wording';
import type { Model } from './model';

const LARGEST_OFFSET = 8;
const SPACE = 32;

/** Why CRF++ could not use this model as the workbench does, if there is a reason. */
export function crfppObstacle({ templates, labels, strings }: Model): string | undefined {
  const macros = templates.flatMap((template) => template.macros);
  const wapiti = macros.find(({ command, lowerCases }) => command !== 'x' || lowerCases);
  if (wapiti)
    return `CRF++ cannot use this model: it knows only %x, and the template has ${spellMacro(wapiti)}`;
  const far = macros.find(({ row }) => Math.abs(row) > LARGEST_OFFSET);
  if (far)
    return `CRF++ cannot use this model: it looks at most ${LARGEST_OFFSET} rows away, and the template has ${spellMacro(far)}`;
  const spaced = labels.find((label) => label.includes(' '));
  if (spaced) return `CRF++ cannot read data with the label ${quoted(spaced)}, which holds a space`;
  if (strings.pool.subarray(0, strings.byteLength).includes(SPACE)) {
    return 'some feature strings hold a space, which CRF++ cannot read in data or in a text model';
  }
  return undefined;
}
