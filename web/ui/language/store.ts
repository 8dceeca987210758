import { create } from 'zustand';

export type Language = 'en' | 'zh';

export const useLanguage = create<{ language: Language }>(() => ({ language: 'en' }));
