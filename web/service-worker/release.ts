// What the build, the service worker and the page agree on.

/** The build writes it beside index.html. */
export const RELEASE_FILE = 'release.json';

/** Paths are relative to the site. */
export interface Release {
  /** The page's first script. Its name holds a hash of all the code, so it names the release. */
  entry: string;
  /** Named by their hashes, so they never change. */
  assets: string[];
  /** Lessons, examples and the icon, which a teacher may change on the host. */
  content: string[];
}

export const isContent = (path: string): boolean => /^(lessons\/|examples\/|icon\.svg$)/.test(path);

/**
 * From the service worker to a tab: that it holds the whole of the host's release, or a question to answer
 * through the message's port. Tabs and a worker of different releases meet, so add to these but change none.
 */
export type Message = { kind: 'stored'; entry: string } | { kind: 'which release' };

/**
 * Names a release's cache, and the lock that a tab holds while it runs that release. With the site's address
 * in it, two copies on one host keep apart.
 */
export const releaseName = (site: string, entry = ''): string => `crf-workbench ${site} ${entry}`;
