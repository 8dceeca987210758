import { ActionIcon } from '@mantine/core';
import { useEffect, useRef } from 'react';
import { messageOf } from '../../engine/errors';
import { t } from '../../engine/language';
import { notify } from '../app/store';
import { setLanguage } from './language';
import { rewordMessages } from './reword';
import { useLanguage } from './store';

// Each is offered in its own language, for a reader who cannot read the other.
const OFFERS = {
  en: { other: 'zh', text: '中', label: '中文' },
  zh: { other: 'en', text: 'EN', label: 'English' },
} as const;

// A switch remounts the page, this button with it.
let hadFocus = false;

export function LanguageSwitch() {
  const { other, text, label } = OFFERS[useLanguage(({ language }) => language)];
  const button = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    if (hadFocus) button.current?.focus();
    hadFocus = false;
  }, []);

  async function change(): Promise<void> {
    hadFocus = true;
    try {
      await setLanguage(other);
    } catch (error) {
      hadFocus = false;
      return notify(t`The language could not be loaded: ${messageOf(error)}.`);
    }
    await rewordMessages();
  }
  return (
    <ActionIcon ref={button} lang={other} aria-label={label} title={label} fz="sm" onClick={change}>
      {text}
    </ActionIcon>
  );
}
