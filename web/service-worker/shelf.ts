// This site's caches, one for each release. Only a whole release has its page in its cache.
import { isContent, type Release, RELEASE_FILE, releaseName } from './release';

export const SITE = new URL('./', location.href).href;
export const PAGE = 'index.html';

const DOWNLOADS_AT_ONCE = 4;

const isOurs = (name: string) => name.startsWith(releaseName(SITE));
const ownCaches = async () => (await caches.keys()).filter(isOurs);

export const findIn = (cacheName: string, path: string): Promise<Response | undefined> =>
  caches.match(SITE + path, { cacheName, ignoreVary: true }).catch(() => undefined);

/** From the newest release that has the file. */
export async function find(path: string): Promise<Response | undefined> {
  for (const name of (await ownCaches().catch(() => [])).toReversed()) {
    const found = await findIn(name, path);
    if (found) return found;
  }
  return undefined;
}

const fetchFresh = (path: string): Promise<Response> => fetch(SITE + path, { cache: 'no-cache' });

export const hostRelease = async (): Promise<Release> => (await fetchFresh(RELEASE_FILE)).json();

/** Some hosts answer for a missing file with a page, and a sign-in page is one too. */
export const isFile = ({ ok, headers }: Response): boolean =>
  ok && !headers.get('content-type')?.startsWith('text/html');

/** Makes the cache agree with the host about a file that may have been changed or removed. */
export async function keepContent(cache: Cache, path: string, response: Response): Promise<void> {
  if (isFile(response)) await cache.put(SITE + path, response);
  else if (response.status === 404) await cache.delete(SITE + path);
}

async function pathsIn(cacheName: string): Promise<string[]> {
  return (await (await caches.open(cacheName)).keys()).map(({ url }) => url.slice(SITE.length));
}

async function download({ entry, assets, content }: Release): Promise<void> {
  const name = releaseName(SITE, entry);
  const cache = await caches.open(name);
  const present = new Set(await pathsIn(name));
  // A teacher's own lessons are not in the release's list.
  const added = (await Promise.all((await ownCaches()).map(pathsIn))).flat().filter(isContent);
  const missing = [...new Set([...assets, ...content, ...added])].filter((path) => !present.has(path));

  async function downloadInTurn() {
    for (let path = missing.shift(); path; path = missing.shift()) {
      if (!assets.includes(path)) await keepContent(cache, path, await fetchFresh(path));
      else {
        const response = (await find(path)) ?? (await fetchFresh(path));
        if (!isFile(response)) throw new Error(`The host lacks ${path}`);
        await cache.put(SITE + path, response);
      }
    }
  }
  await Promise.all(Array.from({ length: DOWNLOADS_AT_ONCE }, downloadInTurn));

  const page = await fetchFresh(PAGE);
  if (!(await page.clone().text()).includes(entry)) throw new Error(`The host's page does not load ${entry}`);
  await cache.put(SITE + PAGE, page);
}

async function dropAllBut({ entry }: Release): Promise<void> {
  const inUse = (await navigator.locks.query()).held?.map(({ name }) => name) ?? [];
  for (const name of await ownCaches()) {
    if (name === releaseName(SITE, entry)) continue;
    if (inUse.includes(name)) await (await caches.open(name)).delete(SITE + PAGE);
    else await caches.delete(name);
  }
}

/**
 * Stores the host's release and gives its entry. If that fails, as it does offline or in the middle of an
 * upload, the last whole release stays, and the next try goes on from where this one stopped.
 */
export function storeRelease(): Promise<string> {
  return navigator.locks.request(`storing ${SITE}`, async () => {
    const release = await hostRelease();
    await download(release);
    await dropAllBut(release);
    return release.entry;
  });
}
