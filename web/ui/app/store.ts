import { create } from 'zustand';

interface AppState {
  /** Why the workbench cannot run here at all. */
  fatal?: string;
  /** Something that went wrong and belongs to no one editor. */
  notice?: string;
  /** Whether the lower panel has the whole window. */
  expanded: boolean;
}

export const useApp = create<AppState>(() => ({ expanded: false }));

export const notify = (notice?: string): void => useApp.setState({ notice });
