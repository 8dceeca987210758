import { useSyncExternalStore } from 'react';

const measure = () => parseFloat(getComputedStyle(document.documentElement).fontSize) / 16;

// Kept, because React asks at every render and measuring makes the browser work out its styles.
let zoom: number | undefined;

function subscribe(onChange: () => void): () => void {
  const update = () => {
    zoom = measure();
    onChange();
  };
  const observer = new MutationObserver(update);
  observer.observe(document.documentElement, { attributeFilter: ['data-presenting'] });
  addEventListener('resize', update);
  update();
  return () => {
    observer.disconnect();
    removeEventListener('resize', update);
  };
}

/** How much larger than usual the page's type is, for whatever is laid out in pixels and not in rem. */
export const useZoom = (): number => useSyncExternalStore(subscribe, () => (zoom ??= measure()));
