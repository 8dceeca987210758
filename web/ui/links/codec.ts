// A link's text: VERSION.LENGTH.BODY. docs/links.md describes it.
import { gunzipSync, gzipSync, strFromU8, strToU8 } from 'fflate';
import { t } from '../../engine/language';
import { grouped, inBytes } from '../../engine/wording';
import { contents, type Link, LINK_VERSION } from './schema';

export const LINK_LIMITS = { characters: 200_000, unpackedBytes: 2e6 };

const LINE_FEED = 10;
// gzip ends with the CRC-32 and the length of what it holds.
const TRAILER_BYTES = 8;

const toBase64Url = (bytes: Uint8Array) =>
  btoa(strFromU8(bytes, true)).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
const fromBase64Url = (text: string) => strToU8(atob(text.replaceAll('-', '+').replaceAll('_', '/')), true);

/** Gives nothing if it would be past a limit. */
export function encodeLink({ model = new Uint8Array(), ...rest }: Link): string | undefined {
  const json = strToU8(`${JSON.stringify(rest)}\n`);
  if (json.length + model.length > LINK_LIMITS.unpackedBytes) return undefined;
  const whole = new Uint8Array(json.length + model.length);
  whole.set(json);
  whole.set(model, json.length);
  const body = toBase64Url(gzipSync(whole, { level: 9, mtime: 0 }));
  return body.length > LINK_LIMITS.characters ? undefined : `${LINK_VERSION}.${body.length}.${body}`;
}

const damaged = () => new Error(t`it is damaged. Ask for it again`);

function orDamaged<Result>(read: () => Result): Result {
  try {
    return read();
  } catch {
    throw damaged();
  }
}

function unpack(body: string): Uint8Array {
  const packed = orDamaged(() => fromBase64Url(body));
  const size = orDamaged(() => new DataView(packed.buffer).getUint32(packed.length - 4, true));
  if (size > LINK_LIMITS.unpackedBytes)
    throw new Error(
      t`it is damaged, or unpacks to more than the limit of ${inBytes(LINK_LIMITS.unpackedBytes)}`,
    );
  // fflate writes no more than that size, but does not check the CRC.
  const whole = orDamaged(() => gunzipSync(packed));
  const trailerOf = (bytes: Uint8Array) => bytes.subarray(-TRAILER_BYTES).join();
  if (trailerOf(gzipSync(whole, { level: 0 })) !== trailerOf(packed)) throw damaged();
  return whole;
}

/** Throws with the cause unless the whole link is sound. Whatever follows its stated length is ignored. */
export function decodeLink(text: string): Link {
  const version = Number(/^\d+/.exec(text)?.[0]);
  if (version > LINK_VERSION)
    throw new Error(
      t`it is from a newer CRF Workbench (format ${version}; this one reads up to ${LINK_VERSION})`,
    );
  if (/^(1(\.\d*)?)?$/.test(text)) throw new Error(t`it has been cut short. Copy the whole of it`);
  const head = /^1\.(\d+)\./.exec(text);
  if (!head) throw damaged();
  const length = Number(head[1]);
  if (length > LINK_LIMITS.characters)
    throw new Error(t`it is longer than the limit of ${grouped(LINK_LIMITS.characters)} characters`);
  const body = text.slice(head[0].length, head[0].length + length);
  if (body.length < length)
    throw new Error(
      t`it has been cut short, to ${grouped(body.length)} of its ${grouped(length)} characters. Copy the whole of it`,
    );

  const whole = unpack(body);
  const end = whole.indexOf(LINE_FEED);
  const parsed = contents.safeParse(orDamaged(() => JSON.parse(strFromU8(whole.subarray(0, end)))));
  if (!parsed.success) throw new Error(t`it is damaged at ${parsed.error.issues[0].path.join('.')}`);
  return { ...parsed.data, ...(end + 1 < whole.length && { model: whole.subarray(end + 1) }) };
}
