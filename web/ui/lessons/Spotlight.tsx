import { useEffect } from 'react';
import { type Control, PANES, TIGHT } from './content/controls';
import { setupShown, usePlayer } from './player';

// The names come from a fixed list, so they are safe in a selector.
const selectorOf = (names: Control[]) => names.map((name) => `[data-control='${name}']`).join(',');
const rule = (names: Control[], body: string) => (names.length > 0 ? `${selectorOf(names)}{${body}}` : '');

/** Lights the step's controls and hides its distractions. A style sheet also reaches those that mount later. */
export function Spotlight() {
  const light = usePlayer((player) => (player.moments ? setupShown(player)?.light : undefined));
  const hide = usePlayer((player) => (player.showsAll ? undefined : setupShown(player)?.hide));
  useEffect(() => {
    // On a phone the controls are below the lesson, and scrolling to them would take its text away.
    if (light?.length && matchMedia('(min-width: 861px)').matches)
      document.querySelector(selectorOf(light))?.scrollIntoView({ block: 'nearest' });
  }, [light]);
  const lit = light ?? [];
  return (
    <style>
      {rule(lit, 'outline:3px solid var(--lesson-light);outline-offset:1px;border-radius:5px') +
        rule(
          lit.filter((name) => PANES.includes(name)),
          'outline-offset:-3px',
        ) +
        rule(
          lit.filter((name) => name === 'lattice'),
          'margin:5px',
        ) +
        rule(
          lit.filter((name) => name === 'data' || name === 'template'),
          'padding:2px',
        ) +
        rule(
          lit.filter((name) => TIGHT.includes(name)),
          'outline-offset:-3px;box-sizing:content-box;padding:4px 8px!important',
        ) +
        rule(
          lit.filter((name) => name === 'curves'),
          'padding-top:4px!important',
        ) +
        rule(hide ?? [], 'display:none!important')}
    </style>
  );
}
