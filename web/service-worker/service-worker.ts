// Serves the page offline, and adds the headers that a static host lacks. It belongs to no one release, so it
// can take over at once. The page comes from the host first, so a reload is never stuck on an old release.
import { HEADERS } from '../../cli/headers';
import { isContent, releaseName, type Message } from './release';
import { find, findIn, hostRelease, keepContent, PAGE, SITE, storeRelease } from './shelf';

declare const self: ServiceWorkerGlobalScope;

/** How long a silent tab is waited for, or a silent host when there is a stored copy to fall back on. */
const PATIENCE_MS = 3000;
const OWN_PAGE = /application-name[^>]+CRF Workbench/;

const giveUp = () => new Promise<undefined>((resume) => setTimeout(resume, PATIENCE_MS));

function withHeaders(response: Response): Response {
  if (!response.ok) return response;
  const headers = new Headers(response.headers);
  for (const [name, value] of Object.entries(HEADERS)) {
    // Policies add up, so the host's own stays in force.
    if (name === 'Content-Security-Policy') headers.append(name, value);
    else headers.set(name, value);
  }
  return new Response(response.body, { status: response.status, headers });
}

async function hostFirst(fromHost: Promise<Response>, stored: Response | undefined): Promise<Response> {
  if (!stored) return fromHost;
  const response = await Promise.race([fromHost.catch(() => undefined), giveUp()]);
  return response && response.status < 500 ? response : stored;
}

async function page({ request }: FetchEvent): Promise<Response> {
  const stored = await find(PAGE);
  const response = await hostFirst(fetch(request, { cache: 'no-cache' }), stored);
  if (!response.ok || OWN_PAGE.test(await response.clone().text())) return withHeaders(response);
  // Something else lives at this address now, as often happens on localhost.
  await self.registration.unregister();
  return response;
}

const asset = async ({ request }: FetchEvent, path: string): Promise<Response> =>
  withHeaders((await find(path)) ?? (await fetch(request)));

/** The name of the release that a tab runs. Its lock cannot tell: Chromium's locks have client ids of their own. */
async function releaseOf(clientId: string): Promise<string | undefined> {
  const tab = await self.clients.get(clientId);
  if (!tab) return undefined;
  const { port1, port2 } = new MessageChannel();
  tab.postMessage({ kind: 'which release' } satisfies Message, [port2]);
  const answer = new Promise<string>((resolve) => (port1.onmessage = ({ data }) => resolve(data)));
  return Promise.race([answer, giveUp()]);
}

/** The host's lessons and examples are taken only while it has the release that this tab runs. */
async function content(event: FetchEvent, path: string): Promise<Response> {
  const cacheName = await releaseOf(event.clientId);
  const stored = await (cacheName ? findIn(cacheName, path) : find(path));
  async function fromHost() {
    const [response, release] = await Promise.all([
      fetch(event.request, { cache: 'no-cache' }),
      hostRelease().catch(() => undefined),
    ]);
    if (!release || !cacheName) return response;
    if (releaseName(SITE, release.entry) !== cacheName) return stored ?? response;
    // A full disk must not keep the file from the page.
    await caches
      .open(cacheName)
      .then((cache) => keepContent(cache, path, response.clone()))
      .catch(() => {});
    return response;
  }
  return hostFirst(fromHost(), stored);
}

async function storeAndTell(): Promise<void> {
  // A forced reload leaves a tab unclaimed.
  await self.clients.claim();
  const message: Message = { kind: 'stored', entry: await storeRelease() };
  for (const tab of await self.clients.matchAll()) tab.postMessage(message);
}

self.addEventListener('install', () => void self.skipWaiting());
self.addEventListener('activate', (event) => event.waitUntil(self.clients.claim()));
self.addEventListener('message', (event) => event.waitUntil(storeAndTell().catch(() => {})));

// All else, such as the rest of a course site in the same folder, is left to the browser.
self.addEventListener('fetch', (event) => {
  const { url, method, mode } = event.request;
  if (method !== 'GET' || !url.startsWith(SITE)) return;
  const path = url.slice(SITE.length).replace(/[?#].*/, '');
  if (mode === 'navigate') {
    if (path === '' || path === PAGE) event.respondWith(page(event));
  } else if (path.startsWith('assets/')) event.respondWith(asset(event, path));
  else if (isContent(path)) event.respondWith(content(event, path));
});
