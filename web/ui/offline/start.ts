import { releaseName, type Message } from '../../service-worker/release';
// oxlint-disable-next-line import/default -- Vite makes this export
import workerUrl from '../../service-worker/service-worker.ts?worker&url';
import { firstScreen } from '../app/first-screen';
import { saveAll } from '../project/autosave';
import { useCurrent } from '../project/current';
import { useOffline } from './store';

/** The longest that a first visit's screen waits for the service worker. */
const PATIENCE_MS = 1000;
/** Lets the editors and charts, which follow the first screen, download first. */
const STORE_DELAY_MS = 2000;
const CHECK_EVERY_MS = 3_600_000;
const SIGNS_OF_USE = ['pointerdown', 'click', 'keydown', 'input', 'drop', 'wheel'];

const pause = (milliseconds: number) => new Promise<void>((resume) => setTimeout(resume, milliseconds));

const onMessage = (listener: (event: MessageEvent<Message>) => unknown) =>
  navigator.serviceWorker.addEventListener('message', listener);

/** The service worker keeps a release's files for as long as a tab holds its lock. */
function holdRelease(): string {
  const site = new URL('./', location.href).href;
  const entry = document.querySelector<HTMLScriptElement>('script[src^="./assets/"]')!.src.slice(site.length);
  const name = releaseName(site, entry);
  navigator.locks.request(name, { mode: 'shared' }, () => new Promise(() => {})).catch(() => {});
  onMessage(({ data, ports }) => data.kind === 'which release' && ports[0].postMessage(name));
  return entry;
}

async function activeRegistration(): Promise<ServiceWorkerRegistration> {
  const registration = await navigator.serviceWorker.register(workerUrl);
  // Not `ready`, which a worker of some wider scope on this host would also satisfy.
  const worker = (registration.active ?? registration.waiting ?? registration.installing)!;
  while (worker.state !== 'activated')
    await new Promise((changed) => worker.addEventListener('statechange', changed, { once: true }));
  return registration;
}

/** A page that came by a reload is never reloaded, so there can be no loop. */
function mayGainIsolation(): boolean {
  const [navigation] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  const isServed = navigator.serviceWorker.controller?.scriptURL === new URL(workerUrl, location.href).href;
  return !crossOriginIsolated && !isServed && navigation?.type !== 'reload';
}

/** Reloads through the service worker for its headers, unless the user has begun to work. */
async function isolate(active: Promise<unknown>): Promise<void> {
  let isInUse = false;
  for (const sign of SIGNS_OF_USE)
    addEventListener(sign, () => (isInUse = true), { capture: true, once: true, passive: true });
  await active;
  const isSaved = useCurrent.getState().opened === 0 || (await saveAll());
  if (!isSaved || isInUse) return;
  location.reload();
  // The workbench must not start in a page that is on its way out.
  await pause(CHECK_EVERY_MS);
}

/** A teacher's own lessons are known only from the index, and the service worker keeps what is fetched. */
const storeLessons = async () => (await import('../lessons/content/files')).fetchAllLessons();

async function keepStored(registration: ServiceWorkerRegistration, entry: string) {
  let offered = entry;
  onMessage(({ data }) => {
    if (data.kind !== 'stored') return;
    storeLessons().then(
      () => useOffline.setState({ isStored: true }),
      () => {},
    );
    if (data.entry === offered) return;
    offered = data.entry;
    useOffline.setState({ hasUpdate: offered !== entry });
  });
  const store = () => registration.active?.postMessage('store');
  await firstScreen;
  await pause(STORE_DELAY_MS);
  store();
  setInterval(store, CHECK_EVERY_MS);
  addEventListener('online', store);
  addEventListener('vite:preloadError', store);
}

/**
 * Sets up offline use, and isolation where the host gives none. Resolves when the workbench may start, which
 * is at once on all but a first visit to such a host.
 */
export async function startOffline(): Promise<void> {
  // Plain HTTP has no service workers. Where they are blocked, the page runs online and on one thread.
  try {
    if (!import.meta.env.PROD || !navigator.serviceWorker) return;
    const entry = holdRelease();
    // A frame cannot isolate itself, and its course page would not open offline.
    if (top !== self) return;
    const active = activeRegistration();
    active.then((registration) => keepStored(registration, entry)).catch(() => {});
    if (mayGainIsolation()) await Promise.race([isolate(active), pause(PATIENCE_MS)]);
  } catch {
    return;
  }
}
