import fc from 'fast-check';
import { expect, test } from 'vitest';
import { seededRandom } from '../../web/engine/random';
import { CrfLoss } from '../../web/engine/training/crf-loss';
import { Objective } from '../../web/engine/training/objective';
import { finish } from '../../web/engine/training/optimiser';
import { prepare } from '../../web/engine/training/prepare';
import { asText, jobOf, syntheticSequences } from '../support/jobs';
import { referenceLoss, sum } from '../support/reference';

const LINES = ['U0:%x[0,0]', 'U1:%x[-1,1]', 'U1:%x[1,1]', 'Ubias', 'B', 'B0:%x[0,1]'];

function objectiveOf(sequences, penalty) {
  const { space, workspace, layout, vectors } = prepare(jobOf(asText(sequences), LINES.join('\n'), penalty));
  const loss = new CrfLoss(workspace, layout, vectors);
  const objective = new Objective(workspace, vectors, penalty, () => loss.addGradient());
  const view = (address) => workspace.floats(address, vectors.size);
  return {
    space,
    sequenceCount: layout.sequenceCount,
    weights: view(vectors.weights),
    slope: view(vectors.slope),
    evaluate: () => finish(objective.evaluate()),
  };
}

test.each([
  ['ordinary weights', 1],
  ['weights that reach the f32 floor', 12],
  ['weights of up to 1000', 1000],
])('the objective matches brute force, and the gradient finite differences: %s', (_, size) => {
  fc.assert(
    fc.property(
      fc.constantFrom(2, 3, 4, 5, 7, 9, 14, 18, 22, 27, 31, 33, 37),
      fc.nat(),
      (labelCount, seed) => {
        const everyLabel = Array.from({ length: labelCount }, (__, label) => [['w0', 'c0', `L${label}`]]);
        const sequences = [
          ...syntheticSequences({ count: 3, length: labelCount < 6 ? 5 : 2, labelCount, seed }),
          ...everyLabel,
        ];
        const penalty = { l1: seed % 2 ? 0.3 / size : 0, l2: 0.25 / size };
        const { space, weights, slope, evaluate } = objectiveOf(sequences, penalty);
        const random = seededRandom(seed);
        weights.set(weights.map(() => size * (2 * random() - 1)));

        const loss = referenceLoss(space, LINES, sequences);
        const reference = (w) => loss(w) + sum(w.map((x) => penalty.l1 * Math.abs(x) + penalty.l2 * x * x));
        const w = Array.from(weights);
        expect(evaluate().objective / reference(w)).toBeCloseTo(1, 6);

        // Along one random direction, which every weight has a part in.
        const direction = w.map((x) => (Math.abs(x) < 1e-3 ? 0 : 2 * random() - 1));
        const moved = (step) => reference(w.map((x, k) => x + step * direction[k]));
        expect(sum(direction.map((d, k) => d * slope[k]))).toBeCloseTo(
          (moved(1e-4) - moved(-1e-4)) / 2e-4,
          3,
        );
      },
    ),
    { numRuns: 40 },
  );
});

test.each([1, 1000])(
  'short sentences joined into sequences match brute force, with weights of up to %d',
  (size) => {
    const sequences = syntheticSequences({ count: 900, length: 2, labelCount: 7 });
    const { space, weights, slope, evaluate, sequenceCount } = objectiveOf(sequences, { l1: 0, l2: 0 });
    const random = seededRandom(1);
    weights.set(weights.map(() => size * (2 * random() - 1)));
    const [w, direction] = [Array.from(weights), Array.from(weights, () => 2 * random() - 1)];
    const loss = referenceLoss(space, LINES, sequences);
    const moved = (step) => loss(w.map((x, k) => x + step * direction[k]));
    expect(sequenceCount).toBeLessThan(300);
    expect(evaluate().objective / moved(0)).toBeCloseTo(1, 6);
    expect(sum(direction.map((d, k) => d * slope[k]))).toBeCloseTo((moved(1e-4) - moved(-1e-4)) / 2e-4, 2);
  },
);

test('a sequence of 50,000 tokens starts at tokens x ln L', () => {
  const rows = syntheticSequences({ count: 20_000, length: 5, labelCount: 3 }).flat().slice(0, 50_000);
  expect(objectiveOf([rows], { l1: 0, l2: 0.5 }).evaluate().objective / (50_000 * Math.log(3))).toBeCloseTo(
    1,
    6,
  );
});
