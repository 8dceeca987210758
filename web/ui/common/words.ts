import { t } from '../../engine/language';

type Part = string | false | undefined;

function joined(parts: Part[], join: (before: string, next: string) => string): string {
  const present = parts.filter((part): part is string => !!part);
  return present.length === 0 ? '' : present.reduce(join);
}

/** Phrases parted by commas. Absent ones are left out. */
export const phrases = (...parts: Part[]): string => joined(parts, (before, next) => t`${before}, ${next}`);

/** Sentences one after another, which Chinese does not part with spaces. Absent ones are left out. */
export const sentences = (...parts: Part[]): string => joined(parts, (before, next) => t`${before} ${next}`);

export const measureName = (measure: 'F1' | 'accuracy'): string => (measure === 'F1' ? 'F1' : t`accuracy`);

export const endName = (end: 'start' | 'stop'): string => (end === 'start' ? t`start` : t`stop`);
