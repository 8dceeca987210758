import { create } from 'zustand';

export const PANEL_NAMES = [
  'Lattice',
  'Evaluate',
  'Weights',
  'Runs',
  'Experiments',
  'Compare',
  'Tag',
  'Exercises',
] as const;
export type PanelName = (typeof PANEL_NAMES)[number];

interface AppState {
  /** The lower panel. */
  panel: PanelName;
  /** Why the workbench cannot run here at all. */
  fatal?: string;
  /** Something that went wrong and belongs to no one editor. */
  notice?: string;
  /** Whether the lower panel has the whole window. */
  expanded: boolean;
  /** Whether the type is large, for a projector. */
  presenting: boolean;
  isEnteringModel?: boolean;
}

export const useApp = create<AppState>(() => ({ panel: 'Lattice', expanded: false, presenting: false }));

export const notify = (notice?: string): void => useApp.setState({ notice });
