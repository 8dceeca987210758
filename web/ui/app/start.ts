import kernelsUrl from '../../../build/kernels.wasm?url';
import { messageOf } from '../../engine/errors';
import { installKernels } from '../../engine/kernels/module';
import { followModel } from '../lattice/follow';
import { followProject, onLabCrash } from '../project/checks';
import { openLastProject, startSaving } from '../project/library';
import { onCrash, onUpdate } from '../training/actions';
import { endFirstScreen } from './first-screen';
import { useApp } from './store';
import { connectWorkers } from './worker';

const NO_SIMD =
  'This browser cannot run WebAssembly SIMD, which the workbench needs. Use Chrome or Edge 111, Firefox 115, Safari 16.4, or later.';

export async function start(): Promise<void> {
  try {
    const response = await fetch(kernelsUrl);
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    const kernels = await response.arrayBuffer();
    if (!globalThis.WebAssembly?.validate(kernels)) return useApp.setState({ fatal: NO_SIMD });
    await installKernels(kernels);
    connectWorkers(kernels, { onUpdate, onCrash, onLabCrash });
  } catch (error) {
    return useApp.setState({
      fatal: `The workbench could not load its kernels: ${messageOf(error)}. Reload the page.`,
    });
  }
  followModel();
  followProject();
  startSaving();
  await openLastProject();
  endFirstScreen();
}
