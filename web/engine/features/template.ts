import { InputError, messageOf } from '../errors';
import { t } from '../language';
import { counted, quoted } from '../wording';
import { compilePattern } from './patterns';
import {
  type Fault,
  linesOf,
  type Macro,
  type ScannedLine,
  scanLine,
  scanMacros,
  spellMacro,
} from './syntax';

/** One template line: `literals[0]`, `macros[0]`, `literals[1]` and so on, ending with a literal. */
export interface Template {
  kind: 'U' | 'B';
  /** In CRF++'s own spelling, whatever spacing or case was typed. */
  text: string;
  literals: string[];
  macros: ScannedLine['macros'];
  line: number;
}

/** The U lines in order, then the B lines, as a model file holds them. */
export function parseTemplates(text: string): Template[] {
  const templates = linesOf(text).flatMap((line, index) => {
    const scanned = scanLine(line);
    if (scanned.kind === 'comment' || scanned.kind === 'blank') return [];
    return (scanned.kind === '*' ? (['U', 'B'] as const) : [scanned.kind]).map((kind) =>
      templateOf(line, scanned, kind, index + 1),
    );
  });
  if (templates.length === 0)
    throw new InputError('template', t`the template has no U or B line; try U00:%x[0,0]`);
  return (['U', 'B'] as const).flatMap((kind) => templates.filter((template) => template.kind === kind));
}

/** A model file's line, which starts with U or B and is taken as it stands. */
export function parseTemplateLine(text: string, line: number): Template {
  const [kind, body] = [text[0] as Template['kind'], { from: 0, to: text.length }];
  return templateOf(text, { kind, body, ...scanMacros(text, body) }, kind, line);
}

function templateOf(text: string, scanned: ScannedLine, kind: Template['kind'], line: number): Template {
  const { body, macros } = scanned;
  const fault = faultOf(scanned);
  if (fault) throw new InputError('template', fault.cause, line);
  const starts = [body.from + 1, ...macros.map(({ to }) => to)];
  const literals = starts.map(
    (start, k) => (k === 0 ? kind : '') + text.slice(start, macros[k]?.from ?? body.to),
  );
  return {
    kind,
    text: literals[0] + macros.map((macro, k) => spellMacro(macro) + literals[k + 1]).join(''),
    literals,
    macros,
    line,
  };
}

/** A line's first fault. Given the training data's width, reading the label or beyond it is one. */
export function faultOf(
  { fault, macros }: Pick<ScannedLine, 'fault' | 'macros'>,
  columnCount = Infinity,
): Fault | undefined {
  for (const macro of macros) {
    const cause = patternFault(macro);
    if (cause) return { from: macro.from, to: macro.to, cause };
    if (macro.column < columnCount - 1) continue;
    const wrong =
      macro.column === columnCount - 1
        ? t`which is the label`
        : t`but the data has ${counted(columnCount, 'column')}, the label last`;
    const usable =
      columnCount === 2 ? t`only column 0 can be read` : t`columns 0 to ${columnCount - 2} can be read`;
    const fix = spellMacro({ ...macro, column: columnCount - 2 });
    return {
      from: macro.from,
      to: macro.to,
      cause: t`${spellMacro(macro)} reads column ${macro.column}, ${wrong}; ${usable}`,
      fix,
    };
  }
  return fault;
}

function patternFault({ pattern }: Macro): string | undefined {
  try {
    if (pattern !== undefined) compilePattern(pattern);
    return undefined;
  } catch (error) {
    const reason = messageOf(error).replace('error parsing regexp: ', '').replace(/: `.*/s, '');
    return t`${quoted(pattern!)} is not a regular expression (${reason}); put \\ before a bracket, * or + that is meant as itself`;
  }
}

/** How many leading columns the templates read. */
export function columnsRead(templates: Template[]): number {
  return templates
    .flatMap(({ macros }) => macros)
    .reduce((most, { column }) => Math.max(most, column + 1), 0);
}

export function checkColumns(templates: Template[], columnCount: number): void {
  for (const template of templates) {
    const fault = faultOf(template, columnCount);
    if (fault) throw new InputError('template', fault.cause, template.line);
  }
}
