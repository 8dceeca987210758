// Checks the texts as they change, and retrains a small project.
import { create } from 'zustand';
import { attempt, type Problem } from '../../engine/errors';
import { t } from '../../engine/language';
import type { DataReport, TemplateReport } from '../../worker/protocol';
import { notify } from '../app/store';
import { ask, askLab } from '../app/worker';
import { useLattice } from '../lattice/store';
import { forgetModel, train } from '../training/actions';
import { useRun } from '../training/store';
import { useCurrent } from './current';
import {
  dataInputsOf,
  DEFAULT_OPTIONS,
  sameData,
  sameSources,
  settingsOf,
  type Sources,
  useProject,
} from './store';

const TYPING_MS = 400;
// Multiply-adds a pass: about a third of a second's training, and a few seconds'.
const [RETRAINS_UP_TO, TRAINS_ON_OPENING_UP_TO] = [1.5e8, 2e9];

interface Checks {
  /** What the reports are about. */
  sources?: Sources;
  data?: DataReport;
  dataProblem?: Problem;
  template?: TemplateReport;
}

export const useChecks = create<Checks>(() => ({}));

let timer: ReturnType<typeof setTimeout> | undefined;
let checking: Promise<unknown> = Promise.resolve();
let isJustOpened = false;

/** Resolves to the sources that the reports are then about. */
export function checkNow(): Promise<Sources> {
  clearTimeout(timer);
  const next = checking.then(check);
  checking = next.catch(reportError);
  return next;
}

async function check(): Promise<Sources> {
  while (useChecks.getState().sources !== useProject.getState()) {
    const checked = useProject.getState();
    let { data, dataProblem } = useChecks.getState();
    if (!sameData(checked, useChecks.getState().sources)) {
      const outcome = await askLab(async (lab) => lab.load(dataInputsOf(checked)));
      if (!outcome) break;
      [data, dataProblem] = outcome.problem ? [undefined, outcome.problem] : [outcome.value, undefined];
    }
    if (data) void ask((session) => session.expect(data.tokens));
    const settings = attempt(() => settingsOf(checked.options));
    const template = await askLab((lab) =>
      lab.checkTemplate(checked.template.toString(), settings.problem ? DEFAULT_OPTIONS : settings.value),
    );
    if (!template) break;
    useChecks.setState({
      sources: checked,
      data,
      dataProblem,
      template: { ...template, problem: template.problem ?? settings.problem },
    });
  }
  retrainIfQuick();
  return useProject.getState();
}

function retrainIfQuick(): void {
  const { sources, template } = useChecks.getState();
  const { model, state, slow, asked } = useRun.getState();
  const limit = isJustOpened ? TRAINS_ON_OPENING_UP_TO : RETRAINS_UP_TO;
  isJustOpened = false;
  // An opened model, edited weights and a run that is being stepped through are the user's to give up.
  const isInUse =
    model?.origin === 'opened' || useLattice.getState().edits.size > 0 || state === 'paused' || slow;
  if (
    sources &&
    template?.passWork &&
    !template.problem &&
    template.passWork <= limit &&
    !isInUse &&
    !sameSources(sources, asked)
  )
    void train();
}

export function followProject(): void {
  useProject.subscribe(() => {
    clearTimeout(timer);
    timer = setTimeout(checkNow, TYPING_MS);
  });
  useCurrent.subscribe(({ opened }, before) => {
    if (opened === before.opened) return;
    forgetModel();
    isJustOpened = true;
    void checkNow();
  });
}

export function onLabCrash(cause: string): void {
  useChecks.setState({}, true);
  notify(
    t`The worker that checks the texts crashed (${cause}). It restarts at the next edit; your text is safe.`,
  );
}
