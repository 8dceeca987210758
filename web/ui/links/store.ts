import { create } from 'zustand';
import type { PanelName } from '../app/store';

/** A project file that a link points to, until it has been fetched or declined. */
export interface WantedFile {
  url: URL;
  /** Set while the user has yet to agree. */
  agree?(): void;
  decline(): void;
}

export const useLinks = create<{
  wanted?: WantedFile;
  /** The panel that the open link shows. */
  panel?: PanelName;
}>(() => ({}));
