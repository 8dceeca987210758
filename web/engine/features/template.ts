import { InputError } from '../errors';
import { counted, quoted } from '../wording';

export const LARGEST_OFFSET = 8;

export interface Macro {
  row: number;
  column: number;
}

/** One template line: `literals[0]`, `macros[0]`, `literals[1]` and so on, ending with a literal. */
export interface Template {
  kind: 'U' | 'B';
  /** In CRF++'s own spelling, whatever spacing or case was typed. */
  text: string;
  literals: string[];
  macros: Macro[];
  line: number;
}

/** The U lines in order, then the B lines, as a model file holds them. */
export function parseTemplates(text: string): Template[] {
  const templates = text.split(/\r\n?|\n/).flatMap((raw, index) => {
    const line = raw.replace(/^[\ufeff \t]+/, '').replace(/(?<![ \t])[ \t]+$/, '');
    if (line === '' || line.startsWith('#')) return [];
    const kinds = line.startsWith('*') ? ['U', 'B'] : [line[0].toUpperCase()];
    if (!'UB'.includes(kinds[0])) {
      throw new InputError(
        'template',
        `a line starts with U, B or #, but this one is ${quoted(line)}`,
        index + 1,
      );
    }
    return kinds.map((kind) => parseTemplateLine(kind + line.slice(1), index + 1));
  });
  if (templates.length === 0)
    throw new InputError('template', 'the template has no U or B line; try U00:%x[0,0]');
  return (['U', 'B'] as const).flatMap((kind) => templates.filter((template) => template.kind === kind));
}

/** A line that starts with U or B, taken as it stands. */
export function parseTemplateLine(text: string, line: number): Template {
  const fail = (cause: string) => new InputError('template', cause, line);
  if (text.includes('\0')) throw fail('a NUL character: this is not text, or its encoding is UTF-16');
  const [head, ...pieces] = text.split('%');
  const literals = [head];
  const macros = pieces.map((piece) => {
    const match = /^x\[\s*([+-]?\d+)\s*,\s*(\d+)\s*\]/.exec(piece);
    if (!match) throw fail(`${quoted(`%${piece}`)} is not a macro; write %x[row,column], such as %x[-1,0]`);
    const macro = { row: Number(match[1]), column: Number(match[2]) };
    if (Math.abs(macro.row) > LARGEST_OFFSET) {
      throw fail(
        `%${match[0]} looks ${Math.abs(macro.row)} rows away; CRF++ models allow at most ${LARGEST_OFFSET}`,
      );
    }
    literals.push(piece.slice(match[0].length));
    return macro;
  });
  const spelled = head + macros.map((macro, i) => spellMacro(macro) + literals[i + 1]).join('');
  return { kind: text[0] === 'U' ? 'U' : 'B', text: spelled, literals, macros, line };
}

export function spellMacro({ row, column }: Macro): string {
  return `%x[${row},${column}]`;
}

/** How many leading columns the templates read. */
export function columnsRead(templates: Template[]): number {
  return templates
    .flatMap(({ macros }) => macros)
    .reduce((most, { column }) => Math.max(most, column + 1), 0);
}

/** Refuses a macro that reads the label of training data, or beyond it. */
export function checkColumns(templates: Template[], columnCount: number): void {
  const usable =
    columnCount === 2 ? 'only column 0 can be read' : `columns 0 to ${columnCount - 2} can be read`;
  for (const { macros, line } of templates) {
    const macro = macros.find(({ column }) => column >= columnCount - 1);
    if (!macro) continue;
    const fault =
      macro.column === columnCount - 1
        ? 'which is the label'
        : `but the data has ${counted(columnCount, 'column')}`;
    throw new InputError(
      'template',
      `${spellMacro(macro)} reads column ${macro.column}, ${fault}; ${usable}`,
      line,
    );
  }
}
