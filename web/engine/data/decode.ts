import { InputError, type InputSource } from '../errors';
import { t } from '../language';
import { quoted } from '../wording';

export function decodeText(bytes: Uint8Array, encoding: string, source: InputSource): string {
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch (error) {
    if (error instanceof RangeError)
      throw new InputError('settings', t`${quoted(encoding)} is not a known encoding`);
    const cause = t`the file is not valid ${encoding.toUpperCase()}; name its encoding, such as gb18030 or utf-16le`;
    throw new InputError(source, cause, undefined, { needsEncoding: true });
  }
}
