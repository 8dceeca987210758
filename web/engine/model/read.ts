import { decodeText } from '../data/decode';
import { toText } from '../data/strings';
import { InputError } from '../errors';
import { t } from '../language';
import { LIMITS } from '../limits';
import { inBytes } from '../wording';
import { readBinaryModel } from './binary-format';
import type { AnyModel } from './any-model';
import { CONTAINER_MARK, readContainer } from './container';
import { readTextModel } from './text-format';

/** Reads either form of a CRF++ model, or a relative's file, told apart by how it starts. */
export function readModel(bytes: Uint8Array, encoding = 'utf-8'): AnyModel {
  if (toText(bytes.subarray(0, CONTAINER_MARK.length)) === CONTAINER_MARK) return readContainer(bytes);
  if (/^\ufeff?version:/.test(toText(bytes.subarray(0, 16)))) {
    if (bytes.length > LIMITS.textModelBytes) {
      throw new InputError(
        'model',
        t`this text model is ${inBytes(bytes.length)} and the limit is ${inBytes(LIMITS.textModelBytes)}; use its binary form`,
      );
    }
    return readTextModel(decodeText(bytes, encoding, 'model'));
  }
  // A small version number, then a type of 0.
  if (bytes.length >= 8 && bytes.subarray(2, 8).every((byte) => byte === 0))
    return readBinaryModel(bytes, encoding);
  throw new InputError('model', t`this is not a CRF++ model file, binary or text`);
}
