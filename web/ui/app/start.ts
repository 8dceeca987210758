import kernelsUrl from '../../../build/kernels.wasm?url';
import { messageOf } from '../../engine/errors';
import { installKernels } from '../../engine/kernels/module';
import { t } from '../../engine/language';
import { followModel } from '../lattice/follow';
import { useLattice } from '../lattice/store';
import { followLinks } from '../links/follow';
import { startOffline } from '../offline/start';
import { followProject, onLabCrash } from '../project/checks';
import { useCurrent } from '../project/current';
import { FIRST_EXAMPLE } from '../project/examples';
import { startSaving } from '../project/library';
import { onCrash, onUpdate } from '../training/actions';
import { useRun } from '../training/store';
import { endFirstScreen } from './first-screen';
import { useApp } from './store';
import { connectWorkers } from './worker';

const LONGEST_WAIT_MS = 5000;

/** Only the opening example is sure of a lattice within moments, so nothing waits for any other project. */
function watchFirstScreen(): void {
  useCurrent.subscribe(
    ({ opened, example }) => opened > 0 && example !== FIRST_EXAMPLE.key && endFirstScreen(),
  );
  const stop = useLattice.subscribe(({ sentence }) => {
    if (!sentence || useRun.getState().state !== 'stopped') return;
    stop();
    requestAnimationFrame(() => setTimeout(endFirstScreen));
  });
  setTimeout(endFirstScreen, LONGEST_WAIT_MS);
}

export async function start(): Promise<void> {
  await startOffline();
  try {
    const response = await fetch(kernelsUrl);
    if (!response.ok) throw new Error(t`the server answered ${response.status}`);
    const kernels = await response.arrayBuffer();
    if (!globalThis.WebAssembly?.validate(kernels))
      return useApp.setState({
        fatal: t`This browser cannot run WebAssembly SIMD, which the workbench needs. Use Chrome or Edge 111, Firefox 115, Safari 16.4, or later.`,
      });
    await installKernels(kernels);
    connectWorkers(kernels, { onUpdate, onCrash, onLabCrash });
  } catch (error) {
    return useApp.setState({
      fatal: t`The workbench could not load its kernels: ${messageOf(error)}. Reload the page.`,
    });
  }
  followModel();
  followProject();
  startSaving();
  watchFirstScreen();
  await followLinks();
}
