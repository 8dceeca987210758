import { useLanguage } from '../language/store';
import type { Words } from './content/schema';

/** The page's language if the lesson has it, or else the other, which `lang` then names. */
export function inLanguage(words: Words): { text: string; lang?: string } {
  const text = words[useLanguage.getState().language];
  if (text !== undefined) return { text };
  return words.en === undefined ? { text: words.zh!, lang: 'zh-Hans' } : { text: words.en, lang: 'en' };
}
