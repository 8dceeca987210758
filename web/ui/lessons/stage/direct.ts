// Puts the workbench into the state that a step describes.
import { useApp } from '../../app/store';
import { useLattice } from '../../lattice/store';
import type { Setup } from '../content/schema';
import { useLessons } from '../store';
import { changeLattice, resetLattice, showSentence } from './lattice';
import { changeSources, changesSources, openSources } from './sources';
import { changeStudies, resetStudies, startShown } from './studies';

const panelOf = ({ panel, models, race, landscape, sweep }: Setup) =>
  panel ?? (sweep ? 'Experiments' : (models ?? race ?? landscape) ? 'Compare' : 'Lattice');

export function arrange({ show = [], side = 'none', light = [] }: Setup): void {
  useLessons.setState({
    layout: {
      editors: show.filter((part) => part !== 'run'),
      run: show.includes('run'),
      curves: light.includes('curves'),
      side: side !== 'none',
    },
  });
}

const MODEL_KEYS = ['weights', 'sentence', 'pins', 'legalOnly', 'beamWidth', 'rate', 'landscape'];

/** Whether a change moves any number, and not just what is shown. */
export const changesNumbers = (change: Setup): boolean =>
  changesSources(change) || MODEL_KEYS.some((key) => key in change);

/** The whole state: whatever the set-up leaves out goes back to its default. */
export async function setUp(name: string, setup: Setup, signal: AbortSignal): Promise<void> {
  await resetStudies(signal);
  changeStudies(setup);
  useApp.setState({ panel: panelOf(setup), expanded: false });
  await openSources(name, setup, signal);
  await showSentence(setup.sentence ?? { train: 1 }, signal);
  resetLattice();
  changeLattice({ paths: [], ...setup });
  // The step's own weights are not the reader's to undo.
  useLattice.setState({ undoStack: [] });
  if (setup.start) await startShown();
}

/** The "see" of a question, on top of whatever the reader has changed. */
export async function reveal(setup: Setup, change: Setup, signal: AbortSignal): Promise<void> {
  if (changesSources(change)) await changeSources(change, signal);
  if (changesSources(change) || change.sentence) await showSentence(change.sentence, signal);
  changeLattice(change);
  // The reader may have wandered to another panel or comparison.
  const whole = { ...setup, ...change };
  changeStudies(change.start ? whole : change);
  useApp.setState({ panel: panelOf(whole) });
  if (change.start) await startShown();
}
