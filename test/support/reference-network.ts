// The BiLSTM written plainly, in f64. It takes only the places of the weights from the engine.
import { allPaths, logSumExp, sum } from './reference';

const logistic = (x) => 1 / (1 + Math.exp(-x));

/** `embeddings` is, for each token, the first weight of each column's embedding. */
export function referenceScores(w, { hidden: H, lstms, output, outputWidth }, embeddings, labelCount) {
  const times = (row, first, width, column) => sum(row.map((x, k) => x * w[first + k * width + column]));
  const inputs = embeddings.map((starts) => starts.flatMap((start) => w.slice(start, start + 32)));
  const run = (sequence, first) => {
    let [h, c] = [Array(H).fill(0), Array(H).fill(0)];
    return sequence.map((x) => {
      const gate = (index, k) => times([...x, ...h, 1], first, 4 * H, index * H + k);
      c = c.map((old, k) => logistic(gate(1, k)) * old + logistic(gate(0, k)) * Math.tanh(gate(3, k)));
      return (h = c.map((cell, k) => logistic(gate(2, k)) * Math.tanh(cell)));
    });
  };
  const [left, right] = [run(inputs, lstms[0]), run(inputs.toReversed(), lstms[1]).toReversed()];
  return left.map((h, i) =>
    Array.from({ length: labelCount }, (_, b) => times([...h, ...right[i], 1], output, outputWidth, b)),
  );
}

/** Every path with its log probability, under node scores and L x L transitions. */
export function chainPaths(scores, transitions) {
  const L = scores[0].length;
  const paths = allPaths(scores.length, L).map((path) => ({
    path,
    log: sum(path.map((b, i) => scores[i][b] + (i > 0 ? transitions[path[i - 1] * L + b] : 0))),
  }));
  const logZ = logSumExp(paths.map(({ log }) => log));
  return paths.map(({ path, log }) => ({ path, log: log - logZ }));
}
