// Fetching lesson files from the site's own lessons/ folder.
import { parse } from 'yaml';
import { t } from '../../../engine/language';

export const INDEX = 'index.yaml';

const texts = new Map<string, string>();

/** `step` counts from 0. */
export function describeFault(
  file: string,
  cause: string,
  place: { step?: number; line?: number } = {},
): string {
  const { step, line } = place;
  if (step !== undefined)
    return line
      ? t`${file}, step ${step + 1}, line ${line}: ${cause}`
      : t`${file}, step ${step + 1}: ${cause}`;
  return line ? t`${file}, line ${line}: ${cause}` : t`${file}: ${cause}`;
}

export async function textOf(file: string): Promise<string> {
  const fail = (cause: string): never => {
    throw new Error(describeFault(file, cause));
  };
  const unreachable = () => fail(t`it could not be fetched; check the connection and try again`);
  if (texts.has(file)) return texts.get(file)!;
  // Asked for afresh on each visit, so that a teacher's change shows at once.
  const response = await fetch(`lessons/${encodeURIComponent(file)}`, { cache: 'no-cache' }).catch(
    unreachable,
  );
  // Some hosts answer a missing file with their front page.
  if (response.status === 404 || response.headers.get('content-type')?.startsWith('text/html'))
    fail(t`the site has no such lesson file`);
  if (!response.ok) fail(t`the site answered ${response.status}`);
  const text = await response.text().catch(unreachable);
  texts.set(file, text);
  return text;
}

/** Passes every listed file through the service worker, which keeps it for use offline. It never throws. */
export async function fetchAllLessons(): Promise<void> {
  try {
    const { lessons } = parse(await textOf(INDEX)) as { lessons: string[] };
    await Promise.allSettled(lessons.map(textOf));
  } catch {
    // The list of lessons reports a faulty index.
  }
}
