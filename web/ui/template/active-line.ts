import { create } from 'zustand';
import { isRule } from '../../engine/features/syntax';
import { useProject } from '../project/store';

/** Template lines, counted from 1: the one under the pointer, and the one with the cursor. `typedAt` is the last keystroke. */
export const useTemplateFocus = create<{ pointed?: number; cursor: number; typedAt: number }>(() => ({
  cursor: 1,
  typedAt: 0,
}));

/** The line being explained: the first rule at or after the one in focus, or else the last before it. */
export function useActiveLine(): { number: number; text: string } {
  const template = useProject((project) => project.template);
  const focus = useTemplateFocus(({ pointed, cursor }) => Math.min(pointed ?? cursor, template.lines));

  let number = focus;
  while (number <= template.lines && !isRule(template.line(number).text)) number++;
  if (number > template.lines)
    for (number = focus; number > 0 && !isRule(template.line(number).text);) number--;
  return { number, text: number > 0 ? template.line(number).text : '' };
}
