import { create } from 'zustand';

interface OfflineState {
  /** Whether the page would open with no connection. */
  isStored: boolean;
  /** Whether to offer the host's release, which is not the one that this tab runs. */
  hasUpdate: boolean;
}

export const useOffline = create<OfflineState>(() => ({ isStored: false, hasUpdate: false }));
