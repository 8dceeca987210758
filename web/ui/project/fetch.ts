import { t } from '../../engine/language';
import { LIMITS } from '../../engine/limits';
import { inBytes } from '../../engine/wording';

/** Fetches without cookies. A file on this site may not redirect to another. */
export async function fetchText(address: string, signal?: AbortSignal): Promise<string> {
  const { host, origin } = new URL(address, location.href);
  const unreachable = (error: unknown): never => {
    throw signal?.aborted
      ? error
      : new Error(t`${host} could not be reached. You may be offline; check the connection and try again`);
  };
  const response = await fetch(address, {
    signal,
    mode: origin === location.origin ? 'same-origin' : 'cors',
    // A teacher may have just replaced the file.
    cache: 'no-cache',
    credentials: 'omit',
    referrerPolicy: 'no-referrer',
  }).catch(unreachable);
  if (!response.ok) throw new Error(t`${host} answered ${response.status}`);
  if (response.headers.get('content-type')?.startsWith('text/html'))
    throw new Error(t`${host} answered with a web page, not the data`);

  const declared = Number(response.headers.get('content-length'));
  const [reader, decoder] = [response.body?.getReader(), new TextDecoder()];
  let [text, bytes] = ['', 0];
  for (let chunk; (chunk = (await reader?.read().catch(unreachable))?.value);) {
    bytes += chunk.length;
    if (Math.max(bytes, declared) > LIMITS.projectFileBytes) {
      void reader!.cancel();
      throw new Error(t`it is larger than the limit of ${inBytes(LIMITS.projectFileBytes)}`);
    }
    text += decoder.decode(chunk, { stream: true });
  }
  return text + decoder.decode();
}
