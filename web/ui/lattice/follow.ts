// Keeps the lattice's sentence in step with the model, the run and the user's choice.
import type { ModelInfo, Sentence, SentenceChoice } from '../../worker/protocol';
import { useApp } from '../app/store';
import { ask } from '../app/worker';
import { useProject } from '../project/store';
import { useRun } from '../training/store';
import { endEdit } from './edits';
import { FRESH_SENTENCE, useLattice } from './store';
import { BEST_LABEL, nodeAt } from './target';

let isLoading = false;
let isOutdated = false;
/** The position to select when the chosen sentence arrives. */
let wantedPosition: number | undefined;

const identity = (sentence?: Sentence) => sentence && JSON.stringify([sentence.labels, sentence.rows]);

// One request at a time, so that scrubbing never builds a queue.
async function reload(): Promise<void> {
  isOutdated = true;
  if (isLoading) return;
  isLoading = true;
  while (isOutdated && useRun.getState().model) {
    isOutdated = false;
    const { choice, iteration } = useLattice.getState();
    const outcome = await ask(async (session) => session.sentence(choice, iteration));
    if (!outcome || useLattice.getState().choice !== choice) continue;
    if (outcome.problem)
      useLattice.setState({ problem: outcome.problem, sentence: undefined, playing: false });
    else if (outcome.value.modelId === useRun.getState().model?.id) receive(outcome.value);
  }
  isLoading = false;
}

function receive(sentence: Sentence): void {
  const isNew = identity(sentence) !== identity(useLattice.getState().sentence);
  const selection = wantedPosition !== undefined && { selected: nodeAt(wantedPosition, BEST_LABEL) };
  wantedPosition = undefined;
  useLattice.setState({ ...(isNew && FRESH_SENTENCE), ...selection, sentence, problem: undefined });
}

export function chooseSentence(choice: SentenceChoice, position?: number): void {
  wantedPosition = position;
  useLattice.setState({ choice, ...(choice.part === 'typed' && { typedText: choice.text }) });
  void reload();
}

export function openInLattice(choice: SentenceChoice, position: number): void {
  useLattice.setState({ iteration: undefined, sideTab: 'why' });
  chooseSentence(choice, position);
  useApp.setState({ panel: 'Lattice' });
}

export function travelTo(iteration?: number): void {
  useLattice.setState({ iteration });
  void reload();
}

/** Selects the token on a line of an editor, if the model was made from that very text. */
export async function showLine(text: 'data' | 'test', line: number, offset: number): Promise<void> {
  if (useRun.getState().sources?.[text] !== useProject.getState()[text]) return;
  const found = await ask((session) => session.locate(text, line, offset));
  if (found) chooseSentence(found.choice, found.position);
}

function choiceFor({ sentences }: ModelInfo, choice: SentenceChoice, keepsTyped: boolean): SentenceChoice {
  if (choice.part === 'typed' ? keepsTyped : choice.index < sentences[choice.part]) return choice;
  if (sentences.train > 0) return { part: 'train', index: 0 };
  if (sentences.test > 0) return { part: 'test', index: 0 };
  return choice.part === 'typed' ? choice : { part: 'typed', text: '' };
}

export function followModel(): void {
  useRun.subscribe((run, before) => {
    if (run.model !== before.model) {
      endEdit();
      useLattice.setState({ edits: new Map(), undoStack: [], iteration: undefined });
      if (!run.model)
        return useLattice.setState({
          sentence: undefined,
          problem: undefined,
          choice: { part: 'train', index: 0 },
        });
      const keepsTyped =
        run.model.origin === 'opened' ||
        (before.model?.origin === 'trained' && run.sources?.data === before.sources?.data);
      const choice = choiceFor(run.model, useLattice.getState().choice, keepsTyped);
      // A run's first points bring the sentence.
      if (run.state === 'running') useLattice.setState({ choice });
      else chooseSentence(choice);
    } else if (run.points.length !== before.points.length || (run.stop && !before.stop)) void reload();
  });
}
