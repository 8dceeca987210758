// Finds or installs a browser for the tests and the benchmark.
import { chromium } from '@playwright/test';
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const BROWSERS = {
  chromium: {
    variable: 'CHROMIUM',
    downloaded: () => [chromium.executablePath()],
    commands: ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'],
    applications: [
      '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
      'C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe',
    ],
    debianPackage: 'chromium',
    download: 'npx playwright install --no-shell chromium',
  },
  firefox: {
    variable: 'FIREFOX',
    downloaded: () => [],
    commands: ['firefox-esr', 'firefox'],
    applications: [
      '/Applications/Firefox.app/Contents/MacOS/firefox',
      'C:\\Program Files\\Mozilla Firefox\\firefox.exe',
    ],
    debianPackage: 'firefox-esr',
  },
};

export function findBrowser(name = 'chromium') {
  const { variable, downloaded, commands, applications } = BROWSERS[name];
  const onPath = (process.env.PATH ?? '')
    .split(delimiter)
    .flatMap((folder) => commands.map((command) => join(folder, command)));
  return (
    process.env[variable] ?? [...downloaded(), ...onPath, ...applications].find((path) => existsSync(path))
  );
}

export function installBrowser(name = 'chromium') {
  if (findBrowser(name)) return;
  const { variable, debianPackage, download } = BROWSERS[name];
  const run = (command) =>
    spawnSync(command, {
      shell: true,
      stdio: 'inherit',
      env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' },
    });
  // As root, as in a container, Debian's package also brings the libraries that a browser needs.
  if (process.getuid?.() === 0 && existsSync('/etc/debian_version'))
    run(
      `apt-get update -qq && apt-get install -y -qq --no-install-recommends ${debianPackage} fonts-dejavu-core`,
    );
  if (download && !findBrowser(name)) run(download);
  if (findBrowser(name)) return;
  console.error(`No browser could be installed. Install ${name}, or set ${variable} to its path.`);
  process.exit(1);
}
