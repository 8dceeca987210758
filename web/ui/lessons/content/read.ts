// From a file's text to a lesson, or to a message that says where the fault is.
import { type Document, isNode, LineCounter, parseDocument } from 'yaml';
import type * as z from 'zod/mini';
import english from 'zod/v4/locales/en.js';
import chinese from 'zod/v4/locales/zh-CN.js';
import { messageOf } from '../../../engine/errors';
import { t } from '../../../engine/language';
import { useLanguage } from '../../language/store';
import { describeFault } from './files';
import { indexSchema, type Lesson, LESSON_FORMAT, lessonSchema } from './schema';

export const MOST_BYTES = 1e6;

export function checkSize(file: string, bytes: number): void {
  if (bytes > MOST_BYTES) throw new Error(describeFault(file, t`a lesson file may be 1 MB at most`));
}

/** Where the nearest thing on a path starts. The path itself may be what is missing. */
function offsetOf(document: Document, path: PropertyKey[]): number | undefined {
  const node = document.getIn(path, true);
  return isNode(node) || path.length === 0
    ? (node as Document['contents'])?.range?.[0]
    : offsetOf(document, path.slice(0, -1));
}

function read<Schema extends z.ZodMiniType>(schema: Schema, file: string, text: string): z.infer<Schema> {
  const fail = (cause: string, place?: Parameters<typeof describeFault>[2]): never => {
    throw new Error(describeFault(file, cause, place));
  };
  checkSize(file, text.length);
  const lineCounter = new LineCounter();
  const document = parseDocument(text.replace(/\r\n?/g, '\n'), {
    merge: true,
    lineCounter,
    prettyErrors: false,
  });
  const [broken] = document.errors;
  if (broken)
    fail(t`it is not valid YAML (${broken.message})`, { line: lineCounter.linePos(broken.pos[0]).line });

  let contents: { format?: unknown } | null = null;
  try {
    contents = document.toJS({ maxAliasCount: 1000 });
  } catch (error) {
    fail(t`it is not valid YAML (${messageOf(error)})`);
  }
  const format = contents?.format;
  if (typeof format === 'number' && format > LESSON_FORMAT)
    fail(t`it is for a newer CRF Workbench (format ${format}; this one reads up to ${LESSON_FORMAT})`);
  if (format !== LESSON_FORMAT) fail(t`it lacks the line “format: ${LESSON_FORMAT}”`);

  const locale = useLanguage.getState().language === 'zh' ? chinese() : english();
  const { data, error } = schema.safeParse(contents, { error: locale.localeError });
  if (!error) return data;
  // A misspelt key also leaves the right one missing, and is the better clue.
  const issue = error.issues.find(({ code }) => code === 'unrecognized_keys') ?? error.issues[0];
  const { path, message } = issue;
  const step = path[0] === 'steps' && typeof path[1] === 'number' ? path[1] : undefined;
  const field = path.slice(step === undefined ? 0 : 2).join('.');
  const offset = offsetOf(document, issue.code === 'unrecognized_keys' ? [...path, issue.keys[0]] : path);
  return fail(field === '' ? message : t`in ${field}, ${message}`, {
    step,
    line: offset === undefined ? undefined : lineCounter.linePos(offset).line,
  });
}

export const readLesson = (file: string, text: string): Lesson => read(lessonSchema, file, text);

/** The lessons' file names, in order. */
export const readIndex = (file: string, text: string): string[] => [
  ...new Set(read(indexSchema, file, text).lessons),
];
