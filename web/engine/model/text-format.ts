// CRF++'s text model: a header, labels, templates, `id string` rows and weights, parted by blank lines.
import { indices } from '../arrays';
import { StringTable, toBytes } from '../data/strings';
import { t } from '../language';
import { grouped, quoted } from '../wording';
import { assembleModel, checkVersion, damaged, FORMAT_VERSION } from './assemble';
import type { Model } from './model';

const ROWS_PER_PART = 16384;

/** The file in parts, since a large model is longer than a string can be. */
export function* writeTextModel({
  labels,
  templates,
  columnCount,
  strings,
  offsets,
  weights,
}: Model): Generator<string> {
  const header = [
    `version: ${FORMAT_VERSION}`,
    'cost-factor: 1',
    `maxid: ${weights.length}`,
    `xsize: ${columnCount}`,
  ];
  yield [header, labels, templates.map(({ text }) => text)]
    .map((lines) => `${lines.join('\n')}\n\n`)
    .join('');
  const order = indices(strings.size).toSorted((a, b) => strings.compare(a, b));
  yield* inParts(order.length, (row) => `${offsets[order[row]]} ${strings.text(order[row])}`);
  yield '\n';
  yield* inParts(weights.length, (row) => weights[row].toFixed(16));
}

function* inParts(rowCount: number, print: (row: number) => string): Generator<string> {
  for (let first = 0; first < rowCount; first += ROWS_PER_PART) {
    let part = '';
    for (let row = first; row < Math.min(first + ROWS_PER_PART, rowCount); row++) part += `${print(row)}\n`;
    yield part;
  }
}

export function readTextModel(text: string): Model {
  let at = 0;
  let lineNumber = 0;
  const nextLine = (): string => {
    const found = text.indexOf('\n', at);
    const end = found < 0 ? text.length : found;
    const line = text.slice(at, text[end - 1] === '\r' ? end - 1 : end);
    at = end + 1;
    lineNumber++;
    return line;
  };
  function* section(): Generator<string> {
    for (let line = nextLine(); !/^[ \t]*$/.test(line); line = nextLine()) yield line;
    if (at > text.length) throw damaged(t`it is cut short`);
  }

  const header = new Map(
    [...section()].map((line) => [line.split(':')[0].trim(), Number(line.split(':')[1])]),
  );
  const field = (name: string): number => {
    const value = header.get(name) ?? NaN;
    if (!Number.isInteger(value) || value < 0) throw damaged(t`its header has no whole number for ${name}`);
    return value;
  };
  checkVersion(field('version'));
  const labels = Array.from(section(), (label) => label.replace(/(?<![ \t])[ \t]+$/, ''));
  const templateLines = [...section()];

  const strings = new StringTable();
  const offsets: number[] = [];
  for (const line of section()) {
    const match = /^(\d{1,9})[ \t]([UB].*)$/s.exec(line);
    if (!match) throw damaged(t`${quoted(line)} is not an id and a feature string`, lineNumber);
    strings.intern(toBytes(match[2]));
    offsets.push(Number(match[1]));
  }

  const weights = new Float32Array(Math.min(field('maxid'), text.length));
  let count = 0;
  while (at < text.length) {
    const line = nextLine();
    const weight = Number(line);
    if (Number.isNaN(weight)) throw damaged(t`${quoted(line)} is not a weight`, lineNumber);
    if (weight !== 0 || line.trim() !== '') weights[count++] = weight;
  }
  if (count !== field('maxid'))
    throw damaged(t`it has ${grouped(count)} weights, but maxid is ${grouped(field('maxid'))}`);
  return assembleModel({
    labels,
    templateLines,
    columnCount: field('xsize'),
    strings,
    offsets: Int32Array.from(offsets),
    weights,
  });
}
