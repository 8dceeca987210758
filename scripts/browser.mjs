// Finds or installs a Chromium for the tests and the benchmark.
import { chromium } from '@playwright/test';
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];
const APPLICATIONS = [
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  'C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe',
];

export function findBrowser() {
  const onPath = (process.env.PATH ?? '')
    .split(delimiter)
    .flatMap((folder) => NAMES.map((name) => join(folder, name)));
  return (
    process.env.CHROMIUM ??
    [chromium.executablePath(), ...onPath, ...APPLICATIONS].find((path) => existsSync(path))
  );
}

export function installBrowser() {
  if (findBrowser()) return;
  const run = (command) =>
    spawnSync(command, {
      shell: true,
      stdio: 'inherit',
      env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' },
    });
  // As root, as in a container, Debian's package also brings the libraries that a browser needs.
  if (process.getuid?.() === 0 && existsSync('/etc/debian_version'))
    run('apt-get update -qq && apt-get install -y -qq --no-install-recommends chromium fonts-dejavu-core');
  if (!findBrowser()) run('npx playwright install --no-shell chromium');
  if (findBrowser()) return;
  console.error('No browser could be installed. Install Chromium or Chrome, or set CHROMIUM to its path.');
  process.exit(1);
}
