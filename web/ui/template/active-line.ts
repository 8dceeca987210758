import { create } from 'zustand';
import { scanLine } from '../../engine/features/syntax';
import { useProject } from '../project/store';

/** Template lines, counted from 1: the one under the pointer, and the one with the cursor. */
export const useTemplateFocus = create<{ pointed?: number; cursor: number }>(() => ({ cursor: 1 }));

/** The line being explained: the first rule at or after the one in focus, or else the last before it. */
export function useActiveLine(): { number: number; text: string } {
  const template = useProject((project) => project.template);
  const focus = useTemplateFocus(({ pointed, cursor }) => Math.min(pointed ?? cursor, template.lines));
  const isRule = (number: number) =>
    !['comment', 'blank'].includes(scanLine(template.line(number).text).kind);
  let number = focus;
  while (number <= template.lines && !isRule(number)) number++;
  if (number > template.lines) for (number = focus; number > 0 && !isRule(number);) number--;
  return { number, text: number > 0 ? template.line(number).text : '' };
}
