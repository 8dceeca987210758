// The opening example's lattice is drawn first; the editors, formulas and charts are fetched straight after.
import { type ComponentType, lazy } from 'react';

export let endFirstScreen: () => void;
export const firstScreen = new Promise<void>((resolve) => (endFirstScreen = resolve));

/** React's `lazy`, for a heavy part of the first screen. Its place must be kept free meanwhile. */
export const lazyAfterFirstScreen = <Props>(load: () => Promise<{ default: ComponentType<Props> }>) =>
  lazy(() => firstScreen.then(load));
