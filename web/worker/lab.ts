import { corpusOfRows } from '../engine/data/builder';
import { isByCharacter, sequenceCount, tokenCount } from '../engine/data/corpus';
import { columnText, readData } from '../engine/data/read';
import { StringTable } from '../engine/data/strings';
import { dataWarnings, overlapWarnings, surveyLabels } from '../engine/data/warnings';
import { attempt, InputError, type Outcome } from '../engine/errors';
import { fitModel, peekAt } from '../engine/experiments/family';
import { raceCurve } from '../engine/experiments/race';
import { runTrial, type Trial, type TrialResult } from '../engine/experiments/trial';
import { expandTemplates } from '../engine/features/expand';
import { loadPatterns } from '../engine/features/patterns';
import { linesOf, scanLine } from '../engine/features/syntax';
import { checkColumns, faultOf, parseTemplates } from '../engine/features/template';
import { t } from '../engine/language';
import type { AnyModel } from '../engine/model/any-model';
import { bytesInUse, checkMemory, checkTestColumns, planJob } from '../engine/training/prepare';
import { isNetwork, type Settings, usesTemplates } from '../engine/training/settings';
import { loadForTraining } from '../engine/training/start';
import { type Datasets, readDatasets } from './datasets';
import type { DataInputs, DataReport, TemplateReport } from './protocol';

/** Work that needs the data but not the model: checks while typing, and experiments. */
export class Lab {
  private data?: Datasets;
  private readonly fitted = new Map<string, AnyModel>();

  load(inputs: DataInputs): Outcome<DataReport> {
    this.data = undefined;
    return attempt(() => {
      const { train, test, whole, format, layout, isSplit, testProblem } = (this.data = readDatasets(
        inputs,
        checkTestColumns,
      ));
      const survey = surveyLabels(whole);
      return {
        format,
        layout,
        sentences: sequenceCount(whole),
        tokens: tokenCount(whole),
        labels: survey.labels.map((name, label) => ({ name, count: survey.counts[label] })),
        scheme: survey.scheme?.name,
        shape: {
          columns: whole.columnCount - 1,
          byCharacter: isByCharacter(whole),
          tokens: tokenCount(train),
        },
        test: test && { sentences: sequenceCount(test), tokens: tokenCount(test) },
        testProblem,
        warnings: [
          ...dataWarnings(whole, survey),
          ...(test ? overlapWarnings(train, test, isSplit ? 'data' : 'test') : []),
        ],
      };
    });
  }

  async checkTemplate(template: string, settings: Settings): Promise<TemplateReport> {
    await loadPatterns(template);
    const train = this.data?.train;
    if (!usesTemplates(settings.model)) {
      const isQuick =
        train && train.columnCount > 1 && !isNetwork(settings.model) && settings.algorithm !== 'em';
      return { faults: [], passWork: isQuick ? 1000 * tokenCount(train) : undefined };
    }
    const columnCount = train && train.columnCount >= 2 ? train.columnCount : undefined;
    const faults = linesOf(template).flatMap((text, index) => {
      const fault = faultOf(scanLine(text), columnCount);
      return fault ? [{ ...fault, line: index + 1 }] : [];
    });
    if (!train || faults.length > 0) return { faults };
    const planned = attempt(() => planJob({ train, templates: parseTemplates(template), settings }));
    if (planned.problem) return { faults, problem: planned.problem };
    const { costs, space, layout } = planned.value;
    return {
      faults,
      problem: attempt(() => checkMemory(planned.value)).problem,
      // The teaching optimisers take a hundred times as many passes.
      passWork:
        layout.passWork * (settings.algorithm === 'fast' ? 1 : settings.algorithm === 'lbfgs' ? 5 : 100),
      size: {
        lines: costs.map(({ template: { line }, strings, weights }) => ({ line, strings, weights })),
        weights: space.weightCount,
        bytes: bytesInUse(planned.value, settings),
      },
    };
  }

  /** The strings that one template line makes at one token. */
  async stringsAt(line: string, rows: string[][], position: number): Promise<string[]> {
    await loadPatterns(line);
    const made = attempt(() => {
      const templates = parseTemplates(line);
      checkColumns(templates, rows[0].length + 1);
      const strings = new StringTable();
      const fired = expandTemplates(corpusOfRows([rows]), templates, (batch) => strings.internAll(batch));
      return fired.flatMap((ids) => (ids[position] >= 0 ? strings.text(ids[position]) : []));
    });
    return made.problem ? [] : made.value;
  }

  asColumns(text: string, reading: DataInputs['reading']): Outcome<string> {
    return attempt(() => columnText(readData(text, reading).corpus));
  }

  /** Trains one entrant of a race. */
  async race(template: string, settings: Settings, seconds: number) {
    await loadForTraining(template, settings);
    return attempt(() =>
      raceCurve({ train: this.datasets().train, templates: parseTemplates(template), settings }, seconds),
    );
  }

  /** Trains a model for a comparison, and keeps it for `peek`. */
  async fit(template: string, settings: Settings) {
    await loadForTraining(template, settings);
    return attempt(() => {
      const { train, test } = this.datasets();
      const { model, summary } = fitModel({
        train,
        test,
        templates: usesTemplates(settings.model) ? parseTemplates(template) : [],
        settings,
      });
      this.fitted.set(settings.model, model);
      return summary;
    });
  }

  /** What each fitted model makes of one sentence. Without an index, of the first on which they disagree. */
  peek(index?: number) {
    const { train, test } = this.datasets();
    return peekAt([...this.fitted.values()], test ?? train, index);
  }

  private datasets(): Datasets {
    if (!this.data) throw new InputError('data', t`the training data has a fault`);
    return this.data;
  }

  async trial(trial: Trial): Promise<Outcome<TrialResult>> {
    await loadPatterns(trial.template);
    return attempt(() => runTrial(this.datasets().train, trial));
  }
}
