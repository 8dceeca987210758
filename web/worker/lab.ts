import { corpusOfRows } from '../engine/data/builder';
import { isByCharacter, sequenceCount, tokenCount } from '../engine/data/corpus';
import { columnText, readData } from '../engine/data/read';
import { toText } from '../engine/data/strings';
import { dataWarnings, overlapWarnings, surveyLabels } from '../engine/data/warnings';
import { attempt, InputError, type Outcome } from '../engine/errors';
import { runTrial, type Trial, type TrialResult } from '../engine/experiments/trial';
import { expandTemplates } from '../engine/features/expand';
import { linesOf, scanLine } from '../engine/features/syntax';
import { checkColumns, faultOf, parseTemplates } from '../engine/features/template';
import { bytesInUse, checkMemory, checkTestColumns, planJob } from '../engine/training/prepare';
import type { Settings } from '../engine/training/settings';
import { type Datasets, readDatasets } from './datasets';
import type { DataInputs, DataReport, TemplateReport } from './protocol';

/** Work that needs the data but not the model: checks while typing, and experiments. */
export class Lab {
  private data?: Datasets;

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

  checkTemplate(template: string, settings: Settings): TemplateReport {
    const train = this.data?.train;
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
      size: {
        lines: costs.map(({ template: { line }, strings, weights }) => ({ line, strings, weights })),
        weights: space.weightCount,
        bytes: bytesInUse(planned.value, settings),
        passWork: layout.passWork,
      },
    };
  }

  /** The strings that one template line makes at one token. */
  stringsAt(line: string, rows: string[][], position: number): string[] {
    const made = attempt(() => {
      const templates = parseTemplates(line);
      checkColumns(templates, rows[0].length + 1);
      const strings: string[] = [];
      const fired = expandTemplates(
        corpusOfRows([rows]),
        templates,
        (bytes, length) => strings.push(toText(bytes.subarray(0, length))) - 1,
      );
      return fired.flatMap((ids) => strings[ids[position]] ?? []);
    });
    return made.problem ? [] : made.value;
  }

  asColumns(text: string, reading: DataInputs['reading']): Outcome<string> {
    return attempt(() => columnText(readData(text, reading).corpus));
  }

  trial(trial: Trial): Outcome<TrialResult> {
    return attempt(() => {
      if (!this.data) throw new InputError('data', 'the training data has a fault');
      return runTrial(this.data.train, trial);
    });
  }
}
