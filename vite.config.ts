import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';
import { ISOLATION_HEADERS } from './cli/headers.ts';
import { hosting } from './scripts/hosting-plugin.ts';

export default defineConfig({
  base: './',
  plugins: [react(), hosting()],
  server: { headers: ISOLATION_HEADERS },
  worker: {
    format: 'es',
    rolldownOptions: {
      // A service worker needs a lasting address, in the folder that it serves.
      output: {
        entryFileNames: ({ name }) => (name === 'service-worker' ? '[name].js' : 'assets/[name]-[hash].js'),
      },
    },
  },
  build: {
    target: ['chrome111', 'firefox115', 'safari16.4'],
    chunkSizeWarningLimit: 1000,
    // The content security policy allows no inlined fonts or scripts.
    assetsInlineLimit: 0,
  },
});
