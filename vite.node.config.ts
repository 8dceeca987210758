import { defineConfig } from 'vite';

// The command line and the benchmark, bundled beside kernels.wasm. The package then needs no dependencies.
export default defineConfig({
  publicDir: false,
  ssr: { noExternal: true, external: ['@playwright/test'] },
  build: {
    ssr: true,
    target: 'node20',
    outDir: 'build',
    emptyOutDir: false,
    rolldownOptions: { input: { cli: 'cli/main.ts' }, output: { chunkFileNames: 'cli-[name].js' } },
  },
});
