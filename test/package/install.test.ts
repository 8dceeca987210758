// The package as others get it: installed outside the checkout. Installing from git needs the npm registry.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, onTestFinished, test } from 'vitest';
import { sandbox } from '../support/cli';

// Packing rebuilds dist/, which under Vitest's setting would be a development build.
delete process.env.NODE_ENV;

const npm = (args, cwd) => execFileSync('npm', args, { cwd, encoding: 'utf8', stdio: 'pipe' });

test.each([
  ['npm pack', (folder) => `./${npm(['pack', '--pack-destination', folder], '.').trim().split('\n').at(-1)}`],
  ['a git URL', () => `git+file://${process.cwd()}`],
])(
  'installed from %s, learn, test and serve work',
  async (_, source) => {
    const { folder, path } = sandbox({
      'package.json': '{}',
      template: 'U0:%x[0,0]\nB\n',
      train: 'a X\nb Y\n',
    });
    npm(['install', source(folder)], folder);
    const command = path('node_modules/.bin/crf-workbench');
    execFileSync(command, ['learn', 'template', 'train', 'model'], { cwd: folder });
    expect(
      execFileSync(command, ['test', '-m', 'model'], { cwd: folder, input: 'b\n', encoding: 'utf8' }),
    ).toBe('b\tY\n\n');

    const server = spawn(command, ['serve', '--port', '0'], { cwd: folder });
    onTestFinished(() => server.kill());
    const [url] = /http\S+/.exec(String(await once(server.stdout, 'data')));
    const [, script] = /<script[^>]* src="([^"]+)"/.exec(await (await fetch(url)).text());
    expect((await fetch(new URL(script, url))).headers.get('content-type')).toContain('javascript');
  },
  600_000,
);
