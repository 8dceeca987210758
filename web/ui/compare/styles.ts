import type { Algorithm } from '../../engine/training/settings';
import { BLUE, GOLD, GREEN, GREY, ORANGE, PINK, VIOLET } from '../common/colours';

/** An optimiser has one colour and dash in the race and in the landscape. */
export const OPTIMISER_STYLES: Partial<Record<Algorithm, { colour: string; dash?: string }>> = {
  fast: { colour: GREY },
  lbfgs: { colour: GREEN },
  bfgs: { colour: BLUE, dash: '8 3' },
  gd: { colour: ORANGE },
  sgd: { colour: PINK, dash: '2 2' },
  iis: { colour: VIOLET, dash: '5 3' },
  gis: { colour: GOLD, dash: '9 3 2 3' },
};
