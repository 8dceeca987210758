import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { loadPatterns } from '../../web/engine/features/patterns';
import { installKernels } from '../../web/engine/kernels/module';

fc.configureGlobal({ seed: 2027, numRuns: 150 });
await loadPatterns();
await installKernels(readFileSync('build/kernels.wasm'));
