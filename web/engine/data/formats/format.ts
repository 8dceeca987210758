export const FORMATS = {
  columns: 'Columns (CRF++, CoNLL)',
  conllu: 'CoNLL-U',
  table: 'CSV or spreadsheet',
  segmented: 'Words parted by spaces',
  slashed: 'word/TAG text',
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
  const features = used
    .slice(0, -1)
    .map((column, k) => `${k} ${/^\d+$/.test(names[column]) ? `(the file's ${column})` : names[column]}`);
  return `columns ${features.join(', ')}; labels from ${names[used[used.length - 1]].replace(/^\d+$/, "the file's $&")}`;
}

/** Whether the text is read just as CRF++ would read it. */
export const isPlain = ({ format, layout }: { format: Format; layout: Layout }): boolean =>
  format === 'columns' && layout.used.every((column, k) => layout.names[column] === String(k));
