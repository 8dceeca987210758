import { readdirSync, writeFileSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import type { Plugin } from 'vite';
import { CONTENT_POLICY } from '../cli/headers.ts';
import { isContent, type Release, RELEASE_FILE } from '../web/service-worker/release.ts';

// Every supported browser takes KaTeX's fonts as woff2.
const isNeverLoaded = (path: string) => /\.(woff|ttf)$/.test(path);

/** Puts the content security policy into the page, and lists the files for the service worker to store. */
export const hosting = (): Plugin => ({
  name: 'hosting',
  apply: 'build',
  // A policy covers only what follows it, and the encoding has to come first.
  transformIndexHtml: (page) =>
    page.replace(
      /<meta charset.*/,
      `$&\n    <meta http-equiv="Content-Security-Policy" content="${CONTENT_POLICY}" />`,
    ),
  writeBundle({ dir = '' }, bundle) {
    const paths = readdirSync(dir, { recursive: true, withFileTypes: true })
      .filter((file) => file.isFile())
      .map(({ parentPath, name }) => relative(dir, join(parentPath, name)).replaceAll(sep, '/'))
      .toSorted();
    const release: Release = {
      entry: Object.values(bundle).find((file) => file.type === 'chunk' && file.isEntry)!.fileName,
      assets: paths.filter((path) => path.startsWith('assets/') && !isNeverLoaded(path)),
      content: paths.filter(isContent),
    };
    writeFileSync(join(dir, RELEASE_FILE), JSON.stringify(release));
  },
});
