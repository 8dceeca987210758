import type { PopoverProps } from '@mantine/core';

/** For a popover that opens beside an editor. On a phone there is no room there, so it slides over the editor. */
export const STAYS_IN_SIGHT: PopoverProps['middlewares'] = {
  flip: { fallbackAxisSideDirection: 'end' },
  shift: { crossAxis: true, padding: 8, limiter: undefined },
};
