import { defineConfig } from 'vite';

// Bundles the command line (or, in bench mode, the benchmark) beside kernels.wasm, so that the package needs
// no dependencies.
export default defineConfig(({ mode }) => {
  const name = mode === 'bench' ? 'bench' : 'cli';
  return {
    publicDir: false,
    ssr: { noExternal: true, external: ['@playwright/test'] },
    build: {
      ssr: true,
      target: 'node20',
      outDir: 'build',
      emptyOutDir: false,
      rolldownOptions: {
        input: { [name]: `${name}/main.ts`, ...(name === 'cli' && { 'cli-helper': 'cli/helper.ts' }) },
        output: { chunkFileNames: `${name}-[name].js` },
      },
    },
  };
});
