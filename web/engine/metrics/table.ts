import { t } from '../language';
import type { Metrics } from './score';
import type { SpanMode } from './spans';

export const MODE_NAMES: Record<SpanMode, string> = {
  get lenient() {
    return t`lenient (conlleval)`;
  },
  get strict() {
    return t`strict`;
  },
};

/** The figures as rows for a spreadsheet. Shares are in percent. */
export function metricsTable(metrics: Metrics): (string | number)[][] {
  const { tokens, sentences, baseline, unseen, spans } = metrics;
  const spanRows = (mode: SpanMode) =>
    [spans![mode].all, ...spans![mode].byType.filter(({ type }) => type !== '')].flatMap(
      ({ type, precision, recall, f1, gold, found }) => [
        [t`span precision, ${MODE_NAMES[mode]}`, type, 100 * precision, found],
        [t`span recall, ${MODE_NAMES[mode]}`, type, 100 * recall, gold],
        [t`span F1, ${MODE_NAMES[mode]}`, type, 100 * f1, gold],
      ],
    );
  return [
    [t`measure`, t`of`, t`percent`, t`count`],
    [t`token accuracy`, t`all`, 100 * metrics.tokenAccuracy, tokens],
    [t`sentence accuracy`, t`all`, 100 * metrics.sentenceAccuracy, sentences],
    [t`baseline token accuracy`, baseline.label, 100 * baseline.tokenAccuracy, tokens],
    [t`baseline sentence accuracy`, baseline.label, 100 * baseline.sentenceAccuracy, sentences],
    ...(unseen?.tokens ? [[t`token accuracy`, t`unseen words`, 100 * unseen.accuracy, unseen.tokens]] : []),
    ...(spans ? [...spanRows('lenient'), ...spanRows('strict')] : []),
  ];
}
