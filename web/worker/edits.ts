import type { Inputs } from './protocol';

const dataKey = ({ reading, split, seed }: Inputs) => JSON.stringify([reading, split, seed]);
const modelKey = ({ template, settings: { l1, l2, minCount } }: Inputs) =>
  JSON.stringify([template, l1, l2, minCount]);

/** Whether `inputs` are the same data under another template, penalty or cut-off. */
export function isEditOf(before: Inputs, inputs: Inputs): boolean {
  const isSameData =
    before.data === inputs.data && before.test === inputs.test && dataKey(before) === dataKey(inputs);
  return isSameData && modelKey(before) !== modelKey(inputs);
}
