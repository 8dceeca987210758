import { useEffect, useState } from 'react';

/** For a dialog that is unmounted when it closes: Mantine gives the focus back only from one that stays. */
export function useFocusBack(): void {
  const [opener] = useState(() => document.activeElement as HTMLElement | null);
  useEffect(() => () => opener?.focus({ preventScroll: true }), [opener]);
}
