// The plain twin of the engine: strings, maps and every path listed, in f64. It shares no code with it.

export function allPaths(length, labelCount) {
  let paths = [[]];
  for (let i = 0; i < length; i++) {
    paths = paths.flatMap((path) => Array.from({ length: labelCount }, (_, label) => [...path, label]));
  }
  return paths;
}

export const sum = (values) => values.reduce((total, value) => total + value, 0);

export function logSumExp(logs) {
  const largest = logs.reduce((a, b) => Math.max(a, b), -Infinity);
  return largest === -Infinity
    ? largest
    : largest + Math.log(sum(logs.map((log) => Math.exp(log - largest))));
}

export function enumerate({ length, labelCount: L, node, edges, edgeGroup }) {
  const scored = allPaths(length, L).map((path) => ({
    path,
    score: sum(
      path.map((b, i) => node[i * L + b] + (i > 0 ? edges[(edgeGroup[i] * L + path[i - 1]) * L + b] : 0)),
    ),
  }));
  const logZ = logSumExp(scored.map(({ score }) => score));
  const probabilityOf = (matches) =>
    sum(scored.filter(({ path }) => matches(path)).map(({ score }) => Math.exp(score - logZ)));
  return { scored, logZ, probabilityOf };
}

export function stringsAt(lines, rows, position) {
  const cell = (row, column) =>
    row < 0 ? `_B${row}` : row >= rows.length ? `_B+${row - rows.length + 1}` : rows[row][column];
  return lines
    .filter((line) => line[0] === 'U' || position > 0)
    .map((line) =>
      line.replace(/%x\[(-?\d+),(\d+)\]/g, (_, row, column) => cell(position + Number(row), column)),
    );
}

export function offsetsByString(model) {
  return new Map(Array.from(model.offsets, (offset, id) => [model.strings.text(id), offset]));
}

/** The negative log-likelihood, as a function of weights laid out like the model's. */
export function referenceLoss(model, lines, sequences) {
  const offsets = offsetsByString(model);
  const L = model.labels.length;
  const prepared = sequences.map((rows) => ({
    fired: rows.map((_, i) => stringsAt(lines, rows, i).filter((text) => offsets.has(text))),
    gold: rows.map((row) => model.labels.indexOf(row.at(-1))),
  }));
  return (weights) =>
    sum(
      prepared.map(({ fired, gold }) => {
        const step = (i, a, b) =>
          sum(fired[i].map((text) => weights[offsets.get(text) + (text[0] === 'U' ? b : a * L + b)]));
        const score = (path) => sum(path.map((b, i) => step(i, path[i - 1], b)));
        return logSumExp(allPaths(gold.length, L).map(score)) - score(gold);
      }),
    );
}
