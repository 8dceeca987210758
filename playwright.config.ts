import { defineConfig } from '@playwright/test';
import { findBrowser } from './scripts/browser.mjs';

export default defineConfig({
  forbidOnly: true,
  workers: 1,
  timeout: 120_000,
  expect: { timeout: 20_000 },
  reporter: 'list',
  use: {
    // The tests of hosting allow it. Elsewhere it would download the whole release for every test.
    serviceWorkers: 'block',
    viewport: { width: 1280, height: 720 },
    launchOptions: { executablePath: findBrowser() },
  },
  projects: [
    { name: 'page', testDir: 'e2e', testIgnore: ['**/e2e/shared/**', '**/e2e/firefox/**'] },
    { name: 'firefox', testDir: 'e2e/firefox' },
    { name: 'shared', testDir: 'e2e/shared' },
  ],
  // The port that the server picks reaches the tests as the variable PAGE_URL.
  webServer: { command: 'node build/cli.js serve --port 0', wait: { stdout: /at (?<page_url>http\S+)/ } },
});
