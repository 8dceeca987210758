import { type Catalogue, setCatalogue } from '../../engine/language';
import { type Language, useLanguage } from './store';

const STORAGE_KEY = 'crf-workbench-language';
const HTML_LANGUAGES: Record<Language, string> = { en: 'en', zh: 'zh-CN' };

async function apply(language: Language): Promise<void> {
  const catalogue: Catalogue = language === 'zh' ? (await import('./chinese')).default : {};
  setCatalogue(catalogue);
  document.documentElement.lang = HTML_LANGUAGES[language];
  useLanguage.setState({ language });
}

/** The first of a browser's languages that the page speaks. */
export function preferredOf(tags: readonly string[]): Language {
  const spoken = tags.map((tag) => tag.toLowerCase().split('-')[0]);
  return spoken.find((tag) => tag === 'en' || tag === 'zh') ?? 'en';
}

/** Storage can be refused, as it is in some frames. The choice then lasts for this visit. */
function withStorage<Result>(act: (storage: Storage) => Result): Result | undefined {
  try {
    return act(localStorage);
  } catch {
    return undefined;
  }
}

/** Before the first render. A stored choice wins over the browser's; if the Chinese cannot be loaded, English stays. */
export async function startLanguage(): Promise<void> {
  const stored = withStorage((storage) => storage.getItem(STORAGE_KEY));
  await apply(preferredOf([stored ?? '', ...navigator.languages])).catch(reportError);
}

/** Rejects, and changes nothing, if the language cannot be loaded. */
export async function setLanguage(language: Language): Promise<void> {
  await apply(language);
  withStorage((storage) => storage.setItem(STORAGE_KEY, language));
}
