// The template language. One scan gives the engine its macros, and the editor its colours and errors.
import { t } from '../language';
import { quoted } from '../wording';

export const LARGEST_OFFSET = 100;

export interface Macro {
  /** x is the cell, t whether `pattern` matches it, and m the text that `pattern` matches. */
  command: 'x' | 't' | 'm';
  lowerCases: boolean;
  row: number;
  column: number;
  pattern?: string;
}

/** Characters of a line, from 0. */
export interface Range {
  from: number;
  to: number;
}

export interface Fault extends Range {
  cause: string;
  /** Text to put in the range's place. */
  fix?: string;
}

export interface ScannedLine {
  kind: 'U' | 'B' | '*' | 'comment' | 'blank';
  /** Without the spaces around it. */
  body: Range;
  macros: (Macro & Range)[];
  fault?: Fault;
}

const MACRO = /%([xtm])\[\s*([+-]?\d+)\s*,\s*(\d+)\s*(?:,\s*"((?:[^"\\]|\\.)*)"\s*)?\]/iy;
// What someone who meant a macro might type: other brackets, missing parts, full-width forms.
const NEAR_MACRO =
  /[%％]\s*([xtmｘ])?\s*[[(［（【{]?\s*([+\-−–－]?[\d０-９]+)(?:\s*[,，;:.\s]\s*([\d０-９]+))?(?:\s*[,，]\s*["'“”]?([^"'“”]*?)["'“”]?(?=\s*(?:[\])］）】]|$)))?\s*[\])］）】}]?/iy;

export const linesOf = (text: string): string[] => text.split(/\r\n?|\n/);

export function spellMacro({ command, lowerCases, row, column, pattern }: Macro): string {
  return `%${lowerCases ? command.toUpperCase() : command}[${row},${column}${pattern === undefined ? '' : `,"${pattern}"`}]`;
}

/** A line as typed: it may be indented, a comment, or in lower case. */
export function scanLine(text: string): ScannedLine {
  const body = { from: /^[\ufeff \t]*/.exec(text)![0].length, to: text.length };
  while (body.to > body.from && ' \t'.includes(text[body.to - 1])) body.to--;
  const first = text.charAt(body.from).toUpperCase();
  if (body.from === body.to || first === '#')
    return { kind: first === '#' ? 'comment' : 'blank', body, macros: [] };
  if (first === 'U' || first === 'B' || first === '*')
    return { kind: first, body, ...scanMacros(text, body, /[%％](?<=%|％(?=[xtmｘ]))/gi) };

  const line = text.slice(body.from, body.to);
  const fix = /^[A-Z]\d*:/i.test(line)
    ? `U${line.slice(1)}`
    : line.includes('%')
      ? `U${line.startsWith('%') ? ':' : ''}${line}`
      : `# ${line}`;
  return {
    kind: 'U',
    body,
    macros: [],
    fault: { ...body, cause: t`a line starts with U, B or #, but this one is ${quoted(line)}`, fix },
  };
}

export const isRule = (line: string): boolean => !['comment', 'blank'].includes(scanLine(line).kind);
export const rulesOf = (template: string): string[] => linesOf(template).filter(isRule);

/** `opener` finds where a macro starts. */
export function scanMacros(text: string, body: Range, opener = /%/g): Pick<ScannedLine, 'macros' | 'fault'> {
  const macros: ScannedLine['macros'] = [];
  const nul = text.indexOf('\0');
  if (nul >= 0)
    return {
      macros,
      fault: {
        from: nul,
        to: nul + 1,
        cause: t`a NUL character: this is not text, or its encoding is UTF-16`,
      },
    };
  for (opener.lastIndex = body.from; opener.test(text); opener.lastIndex = MACRO.lastIndex) {
    const from = (MACRO.lastIndex = opener.lastIndex - 1);
    const match = MACRO.exec(text);
    const macro = match && macroOf(match);
    if (!macro || (macro.command === 'x') !== (macro.pattern === undefined))
      return { macros, fault: malformed(text, from) };
    const range = { from, to: MACRO.lastIndex };
    if (Math.abs(macro.row) > LARGEST_OFFSET) {
      return {
        macros,
        fault: {
          ...range,
          cause: t`${match[0]} looks ${Math.abs(macro.row)} rows away; the limit is ${LARGEST_OFFSET}`,
        },
      };
    }
    macros.push({ ...macro, ...range });
  }
  return { macros };
}

function macroOf([, letter = 'x', row, column = '0', pattern]: string[]): Macro {
  const command = letter.toLowerCase() as Macro['command'];
  return { command, lowerCases: letter !== command, row: Number(row) || 0, column: Number(column), pattern };
}

function malformed(text: string, from: number): Fault {
  NEAR_MACRO.lastIndex = from;
  const near = NEAR_MACRO.exec(text);
  if (!near) {
    const to = from + /^.[^%\s/]*/s.exec(text.slice(from))![0].length;
    return {
      from,
      to,
      cause: t`${quoted(text.slice(from, to))} is not a macro; write %x[row,column], such as %x[-1,0]`,
      fix: '%x[0,0]',
    };
  }
  const macro = macroOf(near.map((part, k) => (k < 4 ? part?.normalize('NFKC').replace(/[−–]/, '-') : part)));
  const fix = spellMacro({
    ...macro,
    pattern: macro.command === 'x' ? undefined : (macro.pattern ?? '^.?.?.?'),
  });
  return { from, to: from + near[0].length, cause: t`${quoted(near[0])} is not a macro; write ${fix}`, fix };
}
