import type { Command } from 'commander';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import type { AddressInfo } from 'node:net';
import { fileURLToPath } from 'node:url';
import { wholeArgument } from './arguments';
import { HEADERS } from './headers';

const LOOPBACK = '127.0.0.1';

export function addServe(program: Command): void {
  program
    .command('serve')
    .description('serve the workbench page to this machine only')
    .option('--port <number>', '0 takes any free port', wholeArgument(0, 65535), 4173)
    .option('--open', 'open the page in the default browser')
    .action(serve);
}

async function serve({ port, open }: { port: number; open?: boolean }): Promise<void> {
  const page = fileURLToPath(new URL(/* @vite-ignore */ '../dist/', import.meta.url));
  if (!existsSync(`${page}index.html`)) throw new Error('the page is not built; run npm run build');
  // Loaded here so that learn and test start sooner.
  const [{ createServer }, { default: sirv }] = await Promise.all([import('node:http'), import('sirv')]);

  const files = sirv(page, { dev: true, etag: true });
  const server = createServer((request, response) => {
    for (const [name, value] of Object.entries(HEADERS)) response.setHeader(name, value);
    files(request, response);
  });
  await once(server.listen(port, LOOPBACK), 'listening').catch((error: NodeJS.ErrnoException) => {
    throw error.code === 'EADDRINUSE'
      ? new Error(`port ${port} is in use; choose another with --port`)
      : error;
  });

  const url = `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/`;
  console.log(`CRF Workbench is at ${url} (Ctrl+C stops it)`);
  // With no browser to open, the address above is enough.
  if (open) await import('open').then((opener) => opener.default(url)).catch(() => undefined);
}
