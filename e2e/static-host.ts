import { once } from 'node:events';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { createServer } from 'node:http';
import { extname, join, sep } from 'node:path';
import { asText, syntheticSequences } from '../test/support/jobs';

/** Training data that is large enough to be given threads. */
export const threadedData = () => asText(syntheticSequences({ count: 1500, length: 14, labelCount: 40 }));

const TYPES = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
};

/** dist/, by path. With a prefix, a later release: the same code, with every script under another name. */
export function builtFiles(prefix = '') {
  const paths = readdirSync('dist', { recursive: true }).filter((path) =>
    statSync(join('dist', path)).isFile(),
  );
  const scripts = paths.flatMap((path) => /^assets.(.*\.js)$/.exec(path)?.[1] ?? []);
  const renamed = (text) =>
    text.replace(/[\w.-]+\.js\b/g, (name) => (scripts.includes(name) ? prefix + name : name));
  return new Map(
    paths.map((path) => {
      const bytes = readFileSync(join('dist', path));
      const isRenamed = prefix && /\.(js|json|html)$/.test(path);
      return [renamed(path.replaceAll(sep, '/')), isRenamed ? renamed(String(bytes)) : bytes];
    }),
  );
}

/** A static host like GitHub Pages: no isolation headers and no policy, and browsers may cache for ten minutes. */
export class StaticHost {
  /** Files by folder. */
  sites = new Map();
  requests = [];
  held;

  server = createServer(async (request, response) => {
    const path = new URL(request.url, 'http://host').pathname.replace(/\/$/, '/index.html');
    this.requests.push(path);
    if (this.held && path.endsWith(this.held.ending)) await this.held.until;
    const folder = [...this.sites.keys()].findLast((start) => path.startsWith(start));
    const body = this.sites.get(folder)?.get(path.slice(folder.length));
    if (body === undefined) return response.writeHead(404).end();
    const type = TYPES[extname(path)] ?? 'application/octet-stream';
    response.writeHead(200, { 'Content-Type': type, 'Cache-Control': 'max-age=600' }).end(body);
  });

  async start() {
    await once(this.server.listen(this.port ?? 0, '127.0.0.1'), 'listening');
    this.port = this.server.address().port;
    return this;
  }

  async stop() {
    if (!this.server.listening) return;
    const closed = once(this.server.close(), 'close');
    this.server.closeAllConnections();
    await closed;
  }

  /** Answers no path with this ending until the function that it gives is called. */
  holdBack(ending) {
    let release;
    this.held = { ending, until: new Promise((resolve) => (release = resolve)) };
    return release;
  }

  /** Replaces what the folder held, and gives its address. */
  publish(folder, files = builtFiles()) {
    this.sites.set(folder, files);
    return `http://127.0.0.1:${this.port}${folder}`;
  }
}
