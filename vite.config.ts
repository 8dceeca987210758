import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';
import { ISOLATION_HEADERS } from './cli/headers.ts';

export default defineConfig({
  base: './',
  plugins: [react()],
  server: { headers: ISOLATION_HEADERS },
  worker: { format: 'es' },
  build: { target: ['chrome111', 'firefox115', 'safari16.4'], chunkSizeWarningLimit: 1000 },
});
