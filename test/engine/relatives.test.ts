import { describe, expect, test } from 'vitest';
import { parseColumns } from '../../web/engine/data/columns';
import { fitModel } from '../../web/engine/experiments/family';
import { labelBiasProject } from '../../web/engine/experiments/label-bias';
import { MemoryPlan } from '../../web/engine/kernels/workspace';
import { taggerFor } from '../../web/engine/model/any-model';
import { writeModel } from '../../web/engine/model/container';
import { readModel } from '../../web/engine/model/read';
import { NetworkLoss, placeNetworkLoss } from '../../web/engine/network/loss';
import { embeddingsOf, shapeOf } from '../../web/engine/network/shape';
import { seededRandom } from '../../web/engine/random';
import { sampleSequences } from '../../web/engine/relatives/hmm';
import { asText, jobOf, syntheticSequences, train } from '../support/jobs';
import { allPaths, logSumExp, offsetsByString, stringsAt, sum } from '../support/reference';
import { chainPaths, referenceScores } from '../support/reference-network';

const LINES = ['U0:%x[0,0]', 'B', 'B1:%x[0,1]'];
const TEMPLATE = LINES.join('\n');
const SEQUENCES = syntheticSequences({ count: 80, length: 5, labelCount: 3 });
const DATA = asText(SEQUENCES);
const goldOf = (model, rows) => rows.map((row) => model.labels.indexOf(row.at(-1)));

/** `paths` is every path of the rows with its log probability, found without the engine. */
function expectSameDistribution(model, rows, paths, digits) {
  const tagger = taggerFor(model, parseColumns(asText([rows])));
  const { marginals, paths: best } = tagger.rank(0, 5);
  const L = model.labels.length;
  marginals.forEach((marginal, k) =>
    expect(marginal).toBeCloseTo(
      sum(paths.filter(({ path }) => path[Math.floor(k / L)] === k % L).map(({ log }) => Math.exp(log))),
      digits,
    ),
  );
  const ranked = paths.toSorted((a, b) => b.log - a.log);
  expect([...tagger.decode()]).toEqual(ranked[0].path);
  best.forEach(({ logProbability }, rank) =>
    expect(logProbability).toBeCloseTo(ranked[rank].log, digits - 1),
  );
}

/** At an optimum the objective is flat along any direction, which it is not if the gradient used was wrong. */
function expectFlatAt(objective, weights) {
  const random = seededRandom(1);
  const direction = weights.map(() => random() - 0.5);
  const [above, below] = [1e-4, -1e-4].map((step) =>
    objective(weights.map((w, k) => w + step * direction[k])),
  );
  expect(Math.abs(above - below) / 2e-4).toBeLessThan(0.02);
}

describe.each(['memm', 'memm3'])('%s', (kind) => {
  const { model, objective } = train(DATA, TEMPLATE, { model: kind, algorithm: 'lbfgs', tolerance: 1e-9 });
  const offsets = offsetsByString(model);
  const logProbability = (w, rows, path) =>
    sum(
      path.map((label, i) => {
        const fired = stringsAt(LINES, rows, i).filter((text) => offsets.has(text));
        const trigram = (b) =>
          kind === 'memm3' && i > 1 ? w[w.length - 27 + (path[i - 1] * 3 + path[i - 2]) * 3 + b] : 0;
        const scores = [0, 1, 2].map(
          (b) =>
            trigram(b) +
            sum(fired.map((text) => w[offsets.get(text) + (text[0] === 'U' ? b : path[i - 1] * 3 + b)])),
        );
        return scores[label] - logSumExp(scores);
      }),
    );

  test('its objective is the local likelihood, and training ends where that is flat', () => {
    const reference = (w) =>
      0.5 * sum(w.map((x) => x * x)) -
      sum(SEQUENCES.map((rows) => logProbability(w, rows, goldOf(model, rows))));
    expect(objective / reference([...model.weights])).toBeCloseTo(1, 6);
    expectFlatAt(reference, [...model.weights]);
  });

  test.each([1, 6])(
    'brute force gives its marginals and best paths, with random weights up to %i',
    (size) => {
      const random = seededRandom(size);
      const weights = model.weights.map(() => size * (2 * random() - 1));
      for (const rows of SEQUENCES.slice(0, 25)) {
        expectSameDistribution(
          { ...model, weights },
          rows,
          allPaths(rows.length, 3).map((path) => ({ path, log: logProbability(weights, rows, path) })),
          8,
        );
      }
    },
  );
});

describe('the HMM', () => {
  const COUNTED = `${'the D\ndog N\nbarks V\n\n'.repeat(300)}${'the D\nbarks N\n\n'.repeat(100)}a D\nRex P\nwalked V\n\na D\nFido P\njumped V\n`;
  const { model } = train(COUNTED, TEMPLATE, { model: 'hmm' });
  const tag = (text) =>
    Array.from(
      taggerFor(model, parseColumns(text.replaceAll(' ', '\n'))).decode(),
      (label) => model.labels[label],
    ).join(' ');

  test('its probabilities are the frequencies counted by hand', () => {
    const { node, edges } = taggerFor(model, parseColumns('the\nbarks\nthe\n')).scores(0);
    const [N, V] = ['N', 'V'].map((name) => model.labels.indexOf(name));
    expect(Math.exp(node[4 + N])).toBeCloseTo(1 / 4, 2);
    expect(Math.exp(edges[4 * N + V])).toBeCloseTo(3 / 4, 2);
  });

  test('unseen words are tagged by their shape and ending', () => {
    expect(tag('a Spot talked')).toBe('D P V');
  });

  test('its samples have those frequencies', () => {
    const samples = sampleSequences(model, 4000, seededRandom(1)).map((rows) =>
      rows.map((row) => row.join('/')).join(' '),
    );
    // N gives "dog" three times in four, and goes on to V three times in four.
    expect(samples.filter((text) => text === 'the/D dog/N barks/V').length / 4000).toBeCloseTo(9 / 16, 1);
  });

  const unlabelled = train(asText(SEQUENCES.map((rows) => rows.map(([word]) => [word]))), TEMPLATE, {
    model: 'hmm',
    algorithm: 'em',
    states: 3,
  });

  test('under Baum-Welch the objective never gets worse', () => {
    const objectives = unlabelled.iterations.map(({ objective }) => objective);
    expect(objectives.length).toBeGreaterThan(10);
    objectives
      .slice(1)
      .forEach((objective, k) => expect(objective).toBeLessThanOrEqual(objectives[k] * (1 + 1e-7)));
  });

  test('brute force over P(x, y) gives its likelihood, marginals and best paths', () => {
    const { model: found, iterations } = unlabelled;
    const offsets = offsetsByString(found);
    const at = (text, k) => found.weights[offsets.get(text) + k];
    const words = [...offsets.keys()].filter((text) => text.startsWith('Uword'));
    expect(sum(words.map((text) => Math.exp(at(text, 1))))).toBeCloseTo(1, 5);
    expect(sum([at('Ustop:_B+1', 1), at('B', 3), at('B', 4), at('B', 5)].map(Math.exp))).toBeCloseTo(1, 5);

    const joints = SEQUENCES.map((rows) =>
      allPaths(rows.length, 3).map((path) => ({
        path,
        log:
          at('Ustop:_B+1', path.at(-1)) +
          sum(
            path.map(
              (b, i) =>
                at(`Uword:${rows[i][0]}`, b) + (i > 0 ? at('B', 3 * path[i - 1] + b) : at('Ustart:_B-1', b)),
            ),
          ),
      })),
    );
    const logLikelihoods = joints.map((paths) => logSumExp(paths.map(({ log }) => log)));
    expect(-sum(logLikelihoods) / iterations.at(-1).loss).toBeCloseTo(1, 5);
    for (const s of [0, 1, 2, 3])
      expectSameDistribution(
        found,
        SEQUENCES[s],
        joints[s].map(({ path, log }) => ({ path, log: log - logLikelihoods[s] })),
        8,
      );
  });

  test('Baum-Welch finds a plain alternation, by many-to-one accuracy', () => {
    expect(
      train('a X\nb Y\na X\nb Y\n\n'.repeat(50), TEMPLATE, {
        model: 'hmm',
        algorithm: 'em',
      }).training.accuracy('train'),
    ).toBe(1);
  });
});

describe.each(['bilstm', 'bilstm-crf'])('%s', (kind) => {
  const rows = SEQUENCES.find(({ length }) => length === 4);
  const corpus = parseColumns(asText([rows]));
  const { model, iterations } = train(DATA, TEMPLATE, { model: kind, hidden: 8 });
  const shape = shapeOf(model);
  const embeddings = embeddingsOf(corpus, model.vocabularies, shape);
  const pathsUnder = (w) =>
    chainPaths(
      referenceScores(
        w,
        shape,
        rows.map((_, i) => [embeddings[2 * i], embeddings[2 * i + 1]]),
        3,
      ),
      kind === 'bilstm' ? Array(9).fill(0) : w,
    );

  test('it learns, the same way each time', () => {
    expect(iterations.at(-1).objective).toBeLessThan(0.6 * iterations[0].objective);
    expect(train(DATA, TEMPLATE, { model: kind, hidden: 8 }).model.weights).toEqual(model.weights);
  });

  test('brute force over a plain LSTM gives its marginals and best paths', () => {
    expectSameDistribution(model, rows, pathsUnder([...model.weights]), 5);
  });

  test('finite differences give the gradient of every part', () => {
    const plan = new MemoryPlan();
    const layout = placeNetworkLoss(plan, corpus, model.labels, shape, kind === 'bilstm-crf');
    const workspace = plan.allocate();
    workspace.floats(layout.weights, shape.size).set(model.weights);
    const network = new NetworkLoss(workspace, layout, shape);
    network.layers.transposeWeights();
    const loss = (w) => -pathsUnder(w).find(({ path }) => path.join() === goldOf(model, rows).join()).log;
    expect(network.addGradient(0, embeddings)).toBeCloseTo(loss([...model.weights]), 5);

    const gradient = workspace.floats(layout.gradient, shape.size);
    const parts = [0, ...shape.lstms, shape.output, ...shape.embeddings, shape.size];
    const random = seededRandom(2);
    for (let part = 0; part + 1 < parts.length; part++) {
      const direction = Array.from(gradient, (_, k) =>
        k >= parts[part] && k < parts[part + 1] ? random() - 0.5 : 0,
      );
      const [above, below] = [1e-5, -1e-5].map((step) =>
        loss(direction.map((d, k) => model.weights[k] + step * d)),
      );
      expect(sum(direction.map((d, k) => d * gradient[k]))).toBeCloseTo((above - below) / 2e-5, 4);
    }
  });
});

describe('a CRF layer over outside scores', () => {
  const random = seededRandom(5);
  const scored = SEQUENCES.map((rows) =>
    rows.map(([word, , label]) => [
      word,
      ...[0, 1, 2].map((b) => (2 * random() + (label === `L${b}` ? 1.5 : 0)).toFixed(3)),
      label,
    ]),
  );
  const { model, objective } = train(asText(scored), TEMPLATE, {
    model: 'scores-crf',
    algorithm: 'lbfgs',
    tolerance: 1e-9,
  });
  const pathsOf = (rows, w) =>
    chainPaths(
      rows.map((row) => row.slice(1, 4).map(Number)),
      w,
    );

  test('brute force gives its objective, optimum, marginals and best paths', () => {
    const reference = (w) =>
      0.5 * sum(w.map((x) => x * x)) -
      sum(
        scored.map(
          (rows) => pathsOf(rows, w).find(({ path }) => path.join() === goldOf(model, rows).join()).log,
        ),
      );
    expect(objective / reference([...model.weights])).toBeCloseTo(1, 6);
    expectFlatAt(reference, [...model.weights]);
    for (const rows of scored.slice(0, 5))
      expectSameDistribution(model, rows, pathsOf(rows, model.weights), 6);
  });

  test.each([
    [
      asText(scored.map((rows) => rows.map(([word, a, b, c, label]) => [word, b, a, c, label]))),
      /must be in the order L0 L1 L2/,
    ],
    ['a 1 x X\nb 1 2 Y\n', /line 1: column 2 should be a score/],
    ['a 1 X\nb 1 Y\n', /a score for each of the 2 labels/],
  ])('wrong columns are refused (%#)', (data, message) => {
    expect(() => train(data, TEMPLATE, { model: 'scores-crf' })).toThrow(message);
  });
});

test('on the label-bias data a MEMM fails, and a CRF does not', () => {
  const { data, test: held, template } = labelBiasProject();
  const [crf, memm] = ['crf', 'memm'].map(
    (model) => fitModel({ ...jobOf(data, template, { model }), test: parseColumns(held) }).summary.accuracy,
  );
  expect(crf).toBeGreaterThan(0.93);
  expect(memm).toBeLessThan(0.7);
});

test('a damaged or newer model file is refused', () => {
  const bytes = Buffer.concat(
    writeModel(train(DATA, TEMPLATE, { model: 'bilstm', hidden: 4, epochs: 1 }).model),
  );
  const changed = (from, to) => Buffer.from(bytes.toString('latin1').replace(from, to), 'latin1');
  expect(() => readModel(bytes.subarray(0, -4))).toThrow(/cut short/);
  expect(() => readModel(changed('model 1', 'model 2'))).toThrow(/newer/);
  expect(() => readModel(changed('"hidden":4', '"hidden":7'))).toThrow(/shape/);
});
