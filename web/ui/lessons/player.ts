// Plays the step that `useLessons` names. It lives outside React, so that a change of language, which mounts
// the page afresh, keeps the reader's answer and edits.
import { create } from 'zustand';
import { messageOf } from '../../engine/errors';
import { useCurrent } from '../project/current';
import { leaveVisit } from '../project/visit';
import { describeFault } from './content/files';
import type { Lesson, Setup, Step } from './content/schema';
import { fileOf, loadLesson } from './content/shelf';
import { type Answer, mark, type Verdict } from './marking';
import { recordProgress } from './progress';
import { arrange, changesNumbers, reveal, setUp } from './stage/direct';
import { gatherFacts, isWorking, onWorkbenchChange, signature, until } from './stage/watch';
import { useLessons } from './store';
import type { Facts, Moments } from './values/facts';
import { expressionsIn, valueOf } from './values/live';
import { inLanguage } from './words';

interface Player {
  stage: 'idle' | 'settingUp' | 'ready' | 'revealing';
  playing?: { id: string; lesson: Lesson; index: number };
  /** Counts the steps entered, repeats included. */
  entered: number;
  moments?: Moments;
  verdict?: Verdict;
  /** Whether answering has changed the numbers. */
  hasChanged?: boolean;
  /** A fault in the lesson, or why a question could not be marked. */
  fault?: string;
  /** Whether the reader has asked for every editor and panel. */
  showsAll: boolean;
}

export const usePlayer = create<Player>(() => ({ stage: 'idle', entered: 0, showsAll: false }));

const EVERYTHING: Setup = { show: ['data', 'template', 'run'], side: 'why' };

let task = new AbortController();
let queue: Promise<unknown> = Promise.resolve();
let hasWorkbench = false;
/** The facts as the step opened. */
let opening: Facts | undefined;

/** One task at a time: a new one calls off the last, and waits for it to let go. */
function begin(work: (signal: AbortSignal) => Promise<void>): void {
  task.abort();
  const { signal } = (task = new AbortController());
  queue = queue
    .then(() => (signal.aborted ? undefined : work(signal)))
    .catch(
      (error: unknown) => signal.aborted || usePlayer.setState({ stage: 'ready', fault: messageOf(error) }),
    );
}

/** The step's set-up, with the question's changes once it is answered. */
export function setupShown({ playing, verdict }: Player): Setup | undefined {
  const step = playing?.lesson.steps[playing.index];
  return step && { ...step.setup, ...(verdict && step.question?.see) };
}

function layOut(): void {
  const player = usePlayer.getState();
  const setup = setupShown(player);
  if (setup) arrange(player.showsAll ? EVERYTHING : setup);
}

export function showAll(showsAll: boolean): void {
  usePlayer.setState({ showsAll });
  layOut();
}

/** Throws if a value that the step quotes does not exist in its own set-up. */
function checkValues({ title, text, formula = '', claims = [], question }: Step, moments: Moments): void {
  const texts = [formula, ...[title, text, question?.ask].flatMap((words) => Object.values(words ?? {}))];
  for (const source of [...texts.flatMap((part) => expressionsIn(part)), ...claims]) valueOf(source, moments);
}

const inStep = (id: string, index: number) => (error: unknown) => {
  throw new Error(describeFault(fileOf(id), messageOf(error), { step: index }));
};

async function enter(id: string, wanted: number, signal: AbortSignal): Promise<void> {
  const known = usePlayer.getState().playing;
  const lesson = known?.id === id ? known.lesson : await loadLesson(id);
  signal.throwIfAborted();
  const index = Math.max(0, Math.min(lesson.steps.length - 1, Math.trunc(wanted) || 0));
  const step = lesson.steps[index];
  hasWorkbench = true;
  usePlayer.setState(({ entered }) => ({ playing: { id, lesson, index }, entered: entered + 1 }));
  recordProgress(id, index, step.question ? undefined : 'shown');
  layOut();
  await (async () => {
    await setUp(inLanguage(lesson.title).text, step.setup, signal);
    const moments = { now: await gatherFacts() };
    signal.throwIfAborted();
    opening = moments.now;
    usePlayer.setState({ stage: 'ready', moments });
    useLessons.setState({ isSetUp: true });
    checkValues(step, moments);
  })().catch(inStep(id, index));
}

async function leave(): Promise<void> {
  // A link may have brought the project of a lesson that then failed to load.
  if (!hasWorkbench && useCurrent.getState().visit !== 'lesson') return;
  hasWorkbench = false;
  await leaveVisit();
}

/** Goes to the place that `useLessons` names, from the step's start. */
export function restart(): void {
  const { open, lesson, step } = useLessons.getState();
  const id = open ? lesson : undefined;
  usePlayer.setState(({ playing, showsAll }) => ({
    stage: id === undefined ? 'idle' : 'settingUp',
    playing: playing?.id === id ? playing : undefined,
    showsAll: showsAll && id !== undefined,
    moments: undefined,
    verdict: undefined,
    hasChanged: false,
    fault: undefined,
  }));
  useLessons.setState({ isSetUp: false, ...(id === undefined && { layout: undefined }) });
  begin((signal) => (id === undefined ? leave() : enter(id, step, signal)));
}

/** Makes the question's change, then has the engine mark the answer. Without one, it only shows. */
export function answer(given?: Answer): void {
  const { id, lesson, index } = usePlayer.getState().playing!;
  const { setup, question } = lesson.steps[index];
  usePlayer.setState({ stage: 'revealing', fault: undefined });
  begin((signal) =>
    (async () => {
      const change = question!.see ?? {};
      await until(() => !isWorking(), signal);
      const [asked, signed] = [await gatherFacts(), signature()];
      await reveal(setup, change, signal);
      const hasChanged = changesNumbers(change);
      // A reader who has already made the change by hand is asked about the step as it opened.
      const before = hasChanged && signature() === signed ? opening : asked;
      const moments = { before, now: await gatherFacts() };
      signal.throwIfAborted();
      const verdict = mark(question!, given, moments);
      usePlayer.setState({ stage: 'ready', moments, verdict, hasChanged });
      recordProgress(id, index, verdict.mark);
      layOut();
    })().catch(inStep(id, index)),
  );
}

let refreshes = 0;

async function refreshFacts(): Promise<void> {
  const ticket = ++refreshes;
  const { stage, moments } = usePlayer.getState();
  if (stage !== 'ready' || !moments || isWorking()) return;
  const now = await gatherFacts(moments.now);
  if (ticket === refreshes && now !== moments.now && usePlayer.getState().moments === moments)
    usePlayer.setState({ moments: { ...moments, now } });
}

let isFollowing = false;

export function followLessons(): void {
  if (isFollowing) return;
  isFollowing = true;
  onWorkbenchChange(() => void refreshFacts());
  useLessons.subscribe((now, before) => {
    const hasMoved = now.open !== before.open || now.lesson !== before.lesson || now.step !== before.step;
    const isAskedAgain = before.isSetUp && !now.isSetUp && usePlayer.getState().stage === 'ready';
    if (hasMoved || isAskedAgain) restart();
  });
  // A project that the reader opens in mid-lesson ends the lesson, and stays.
  useCurrent.subscribe(({ opened, visit }, before) => {
    if (opened === before.opened || visit === 'lesson' || !hasWorkbench) return;
    hasWorkbench = false;
    useLessons.setState({ lesson: undefined, step: 0 });
  });
  restart();
}
