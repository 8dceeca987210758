import { defineConfig } from 'vitest/config';

const common = { setupFiles: ['test/support/setup.ts'], testTimeout: 120_000 };

export default defineConfig({
  test: {
    projects: [
      { test: { ...common, name: 'unit', include: ['test/{engine,ui,cli}/**/*.test.ts'] } },
      { test: { ...common, name: 'shared', include: ['test/shared/**/*.test.ts'] } },
      { test: { ...common, name: 'package', include: ['test/package/*.test.ts'] } },
    ],
  },
});
