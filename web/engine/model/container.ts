// The file of any model but a CRF. docs/models.md gives the layout.
import { toBytes, toText } from '../data/strings';
import { InputError } from '../errors';
import { t } from '../language';
import { shapeOf } from '../network/shape';
import { MODEL_NAMES } from '../training/settings';
import { type AnyModel, hasFeatures } from './any-model';
import { checkFinite, damaged } from './assemble';
import { readBinaryModel, writeBinaryModel } from './binary-format';

export const CONTAINER_MARK = 'crf-workbench-model ';
const VERSION = 1;
const LINE_FEED = 10;

export function writeModel(model: AnyModel): Uint8Array[] {
  if (model.kind === 'crf') return writeBinaryModel(model);
  const start = (header: object) => toBytes(`${CONTAINER_MARK}${VERSION}\n${JSON.stringify(header)}\n`);
  if (hasFeatures(model)) return [start({ kind: model.kind }), ...writeBinaryModel(model)];
  const { weights, weightCount, columnCount, ...header } = model;
  return [start(header), new Uint8Array(weights.buffer, weights.byteOffset, weights.byteLength)];
}

const isStrings = (value: unknown): value is string[] =>
  Array.isArray(value) && value.length > 0 && value.every((item) => typeof item === 'string');

export function readContainer(bytes: Uint8Array): AnyModel {
  const headerStart = bytes.indexOf(LINE_FEED) + 1;
  const bodyStart = bytes.indexOf(LINE_FEED, headerStart) + 1;
  if (headerStart === 0 || bodyStart === 0) throw damaged(t`it is cut short`);
  const version = Number(toText(bytes.subarray(CONTAINER_MARK.length, headerStart)));
  if (version > VERSION)
    throw new InputError(
      'model',
      t`this model is from a newer CRF Workbench (format ${version}; this one reads up to ${VERSION})`,
    );
  let header: Record<string, unknown>;
  try {
    header = { ...(JSON.parse(toText(bytes.subarray(headerStart, bodyStart))) as object) };
  } catch {
    throw damaged(t`its header cannot be read`);
  }
  const { kind, labels, vocabularies, hidden } = header;
  const body = bytes.subarray(bodyStart);
  if (version !== VERSION || typeof kind !== 'string' || !Object.hasOwn(MODEL_NAMES, kind))
    throw damaged(t`it names no known kind of model`);

  if (kind === 'hmm' || kind === 'memm' || kind === 'memm3') {
    const model = readBinaryModel(body, 'utf-8');
    if (kind === 'memm3' && model.weightCount < model.labels.length ** 3)
      throw damaged(t`its trigram weights are missing`);
    return { ...model, kind };
  }
  if (!isStrings(labels)) throw damaged(t`its labels are missing`);
  const weightsFor = (weightCount: number) => {
    if (body.length !== 4 * weightCount) throw damaged(t`it is cut short, or goes on after its last weight`);
    return { weights: checkFinite(new Float32Array(new Uint8Array(body).buffer)), weightCount };
  };
  if (kind === 'scores-crf')
    return { kind, labels, columnCount: labels.length + 1, ...weightsFor(labels.length ** 2) };
  const isSound =
    Array.isArray(vocabularies) &&
    vocabularies.length > 0 &&
    vocabularies.every(isStrings) &&
    typeof hidden === 'number' &&
    hidden > 0 &&
    hidden % 4 === 0;
  if (!isSound || (kind !== 'bilstm' && kind !== 'bilstm-crf'))
    throw damaged(t`its network's shape is missing`);
  const design = { labels, vocabularies, hidden };
  return { kind, ...design, columnCount: vocabularies.length, ...weightsFor(shapeOf(design).size) };
}
