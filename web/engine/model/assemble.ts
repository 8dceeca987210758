import type { StringTable } from '../data/strings';
import { InputError } from '../errors';
import { weightsOfString } from '../features/space';
import { columnsRead, parseTemplateLine, type Template } from '../features/template';
import { t } from '../language';
import { grouped, quoted } from '../wording';
import type { Model } from './model';

export const FORMAT_VERSION = 100;

export function damaged(cause: string, line?: number): InputError {
  return new InputError('model', t`the model file is damaged: ${cause}`, line);
}

export function checkVersion(version: number): void {
  if (Math.floor(version / 100) !== FORMAT_VERSION / 100) {
    throw new InputError(
      'model',
      t`the model's version is ${version}; only CRF++'s version ${FORMAT_VERSION} can be read`,
    );
  }
}

interface Parts {
  labels: string[];
  templateLines: string[];
  columnCount: number;
  strings: StringTable;
  offsets: Int32Array;
  weights: Float32Array;
}

/** Makes a model of what either kind of file held, after checking all that the kernels will rely on. */
export function assembleModel({
  labels,
  templateLines,
  columnCount,
  strings,
  offsets,
  weights,
}: Parts): Model {
  if (labels.length === 0 || new Set(labels).size < labels.length)
    throw damaged(t`its labels are missing or repeated`);
  if (templateLines.length === 0 || strings.size === 0) throw damaged(t`it has no features`);
  const templates = templateLines.map(readTemplate);
  if (offsets.length !== strings.size) throw damaged(t`a feature string is listed twice`);
  for (let id = 0; id < offsets.length; id++) {
    if (offsets[id] < 0 || offsets[id] + weightsOfString(strings, id, labels.length) > weights.length) {
      throw damaged(
        t`the weights of ${quoted(strings.text(id))} lie outside its ${grouped(weights.length)} weights`,
      );
    }
  }
  checkFinite(weights);
  return {
    kind: 'crf',
    labels,
    templates,
    columnCount: Math.max(columnCount, columnsRead(templates)),
    strings,
    offsets,
    weights,
    weightCount: weights.length,
  };
}

export function checkFinite(weights: Float32Array): Float32Array {
  for (let k = 0; k < weights.length; k++) {
    if (!Number.isFinite(weights[k])) throw damaged(t`weight ${k} is not a finite 32-bit number`);
  }
  return weights;
}

function readTemplate(text: string, index: number): Template {
  if (!/^[UB]/.test(text)) throw damaged(t`${quoted(text)} is not a template line`);
  try {
    return parseTemplateLine(text, index + 1);
  } catch (error) {
    throw error instanceof InputError ? damaged(error.problem.cause) : error;
  }
}
