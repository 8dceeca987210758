import { t } from '../../language';

export const FORMATS = {
  get columns() {
    return t`Columns (CRF++, CoNLL)`;
  },
  conllu: 'CoNLL-U',
  get table() {
    return t`CSV or spreadsheet`;
  },
  get segmented() {
    return t`Words parted by spaces`;
  },
  get slashed() {
    return t`word/TAG text`;
  },
} as const;

export type Format = keyof typeof FORMATS;

/** How to read a text. Whatever is left out is worked out from the text. */
export interface Reading {
  format?: Format;
  /** The label's column in the file, by name or by number from 0. */
  label?: string;
  /** In a table, the column that says which sentence a row is in. */
  sentence?: string;
  /** Whether the first row names the columns. */
  header?: boolean;
}

/** A file's own columns, and which of them make the rows. */
export interface Layout {
  names: string[];
  /** Of a row, in order; the last is the label. */
  used: number[];
}

export function describeLayout({ names, used }: Layout): string {
  const isNumbered = (column: number) => /^\d+$/.test(names[column]);
  const nameOf = (column: number) => (isNumbered(column) ? t`the file's ${names[column]}` : names[column]);
  const features = used
    .slice(0, -1)
    .map((column, k) => `${k} ${isNumbered(column) ? `(${nameOf(column)})` : nameOf(column)}`);
  return t`columns ${features.join(', ')}; labels from ${nameOf(used[used.length - 1])}`;
}

/** Whether the text is read just as CRF++ would read it. */
export const isPlain = ({ format, layout }: { format: Format; layout: Layout }): boolean =>
  format === 'columns' && layout.used.every((column, k) => layout.names[column] === String(k));
