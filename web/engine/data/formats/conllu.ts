import type { InputSource } from '../../errors';
import { t } from '../../language';
import { counted } from '../../wording';
import { CorpusBuilder } from '../builder';
import { RowFaults } from '../row-faults';
import type { Reading } from './format';
import { chosenColumn } from './layout';

const NAMES = ['ID', 'FORM', 'LEMMA', 'UPOS', 'XPOS', 'FEATS', 'HEAD', 'DEPREL', 'DEPS', 'MISC'];
const [FORM, UPOS] = [1, 3];

export function looksLikeConllu(lines: string[]): boolean {
  const first = lines.find((line) => line.trim() !== '' && !line.startsWith('#'));
  return /^(?:1|1-\d+|0\.1)(?:\t[^\t]*){5}\t(?:\d+|_)(?:\t[^\t]*){2}\t(?:_|[^\t]*=[^\t]*)$/.test(
    first?.trimEnd() ?? '',
  );
}

/** A row is FORM and the columns between it and the label. Those after it would often give the label away. */
export function readConllu(lines: string[], reading: Reading, source: InputSource) {
  const label = chosenColumn(NAMES, reading.label, source) ?? UPOS;
  const used = [...NAMES.keys()].slice(FORM, Math.max(label, FORM + 1)).concat(label);
  const builder = new CorpusBuilder(source);
  const faults = new RowFaults(source);
  lines.forEach((line, index) => {
    if (line.trim() === '') return builder.endSequence();
    // Comments, ranges such as 1-2 for contractions, and empty nodes such as 2.1 are not tokens.
    if (/^(?:#|\d+[-.]\d+\t)/.test(line)) return;
    const fields = line.trimEnd().split('\t');
    if (fields.length !== NAMES.length)
      faults.add(
        index + 1,
        t`this row has ${counted(fields.length, 'column')}, but CoNLL-U has 10, parted by tabs`,
      );
    else if (fields[label] === '') faults.add(index + 1, t`this row's ${NAMES[label]} is empty`);
    else {
      if (fields[0] === '1') builder.endSequence();
      builder.addRow(
        used.map((column) => fields[column]),
        index + 1,
      );
    }
  });
  faults.throwIfAny();
  return { corpus: builder.finish(), layout: { names: NAMES, used } };
}
