import { escapeLatex, latexNumber } from './latex';
import { download } from './files';
import { short } from './numbers';

/** The first row is the header. */
export type Table = (string | number)[][];

/** Text that a spreadsheet would run as a formula gets a quote before it. The mark at the start tells Excel that this is UTF-8. */
export async function downloadCsv(name: string, table: Table): Promise<void> {
  const { default: Papa } = await import('papaparse');
  download(`${name}.csv`, `\ufeff${Papa.unparse(table, { escapeFormulae: true })}\r\n`);
}

export function downloadLatex(name: string, [header, ...body]: Table): void {
  // The braces keep a leading [ or * from being read as part of the line break before it.
  const cell = (value: string | number) =>
    typeof value === 'number' ? `$${latexNumber(short(value, 5))}$` : `{${escapeLatex(value)}}`;
  const line = (row: Table[number]) => `  ${row.map(cell).join(' & ')} \\\\`;
  const columns = header.map((_, k) => (typeof body[0]?.[k] === 'number' ? 'r' : 'l')).join('');
  download(
    `${name}.tex`,
    [`\\begin{tabular}{${columns}}`, line(header), '  \\hline', ...body.map(line), '\\end{tabular}', ''].join(
      '\n',
    ),
  );
}
