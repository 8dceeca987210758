import type { Metrics } from './score';
import type { SpanMode } from './spans';

export const MODE_NAMES: Record<SpanMode, string> = { lenient: 'lenient (conlleval)', strict: 'strict' };

/** The figures as rows for a spreadsheet. Shares are in percent. */
export function metricsTable(metrics: Metrics): (string | number)[][] {
  const { tokens, sentences, baseline, unseen, spans } = metrics;
  const spanRows = (mode: SpanMode) =>
    [spans![mode].all, ...spans![mode].byType.filter(({ type }) => type !== '')].flatMap(
      ({ type, precision, recall, f1, gold, found }) => [
        [`span precision, ${MODE_NAMES[mode]}`, type, 100 * precision, found],
        [`span recall, ${MODE_NAMES[mode]}`, type, 100 * recall, gold],
        [`span F1, ${MODE_NAMES[mode]}`, type, 100 * f1, gold],
      ],
    );
  return [
    ['measure', 'of', 'percent', 'count'],
    ['token accuracy', 'all', 100 * metrics.tokenAccuracy, tokens],
    ['sentence accuracy', 'all', 100 * metrics.sentenceAccuracy, sentences],
    ['baseline token accuracy', baseline.label, 100 * baseline.tokenAccuracy, tokens],
    ['baseline sentence accuracy', baseline.label, 100 * baseline.sentenceAccuracy, sentences],
    ...(unseen?.tokens ? [['token accuracy', 'unseen words', 100 * unseen.accuracy, unseen.tokens]] : []),
    ...(spans ? [...spanRows('lenient'), ...spanRows('strict')] : []),
  ];
}
