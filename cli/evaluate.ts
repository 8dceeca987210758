import type { Command } from 'commander';
import { readData } from '../web/engine/data/read';
import { backgroundOf, readTagged } from '../web/engine/metrics/labelling';
import { type Metrics, score, type SpanScore } from '../web/engine/metrics/score';
import type { SpanMode } from '../web/engine/metrics/spans';
import { MODE_NAMES } from '../web/engine/metrics/table';
import { hundredths } from '../web/engine/wording';
import { type DataOptions, withDataOptions } from './data';
import { blaming, print, readText, STANDARD_INPUT } from './files';

interface Options extends DataOptions {
  strict?: boolean;
  train?: string;
  json?: boolean;
}

export function addEval(program: Command): void {
  const command = program
    .command('eval')
    .description("score test's output: rows that end with the gold label and the predicted one")
    .argument('[file]', '(default: standard input)')
    .option('--strict', "count only well-formed spans (default: conlleval's lenient rule)")
    .option('--train <file>', 'the training data, for accuracy on unseen words; the next options describe it')
    .option('--json', 'print every figure as JSON');
  withDataOptions(command).action(evaluate);
}

async function evaluate(file = STANDARD_INPUT, options: Options): Promise<void> {
  const metrics = await blaming({ test: file, data: options.train }, async () => {
    // What `test` prints is always UTF-8.
    const { corpus, labelling } = readTagged(
      await readText(file, options.train ? 'utf-8' : options.encoding, 'test'),
    );
    const train =
      options.train && readData(await readText(options.train, options.encoding, 'data'), options).corpus;
    return score(labelling, train ? backgroundOf(train, corpus) : undefined);
  });
  await print(
    `${options.json ? JSON.stringify(metrics, undefined, 2) : report(metrics, options.strict ? 'strict' : 'lenient').join('\n')}\n`,
  );
}

function report(
  { tokens, sentences, tokenAccuracy, sentenceAccuracy, baseline, unseen, spans, withoutSpans }: Metrics,
  mode: SpanMode,
): string[] {
  const lines = [
    `Token accuracy: ${hundredths(tokenAccuracy)}% of ${tokens} (always ${baseline.label}: ${hundredths(baseline.tokenAccuracy)}%)`,
    `Sentence accuracy: ${hundredths(sentenceAccuracy)}% of ${sentences} (always ${baseline.label}: ${hundredths(baseline.sentenceAccuracy)}%)`,
    ...(unseen?.tokens
      ? [`Accuracy on unseen words: ${hundredths(unseen.accuracy)}% of ${unseen.tokens}`]
      : []),
    ...(tokenAccuracy === 0
      ? ["No label is right. For Baum-Welch's states, `learn` prints many-to-one accuracy."]
      : []),
  ];
  if (!spans) return [...lines, withoutSpans!];
  const { all, byType } = spans[mode];
  const types = byType.filter(({ type }) => type !== '');
  const width = Math.max(4, ...types.map(({ type }) => type.length));
  const row = (name: string, cells: (string | number)[]) =>
    name.padEnd(width) + cells.map((cell) => String(cell).padStart(10)).join('');
  const scoreRow = ({ type, precision, recall, f1, gold, found }: SpanScore) =>
    row(type, [...[precision, recall, f1].map(hundredths), gold, found]);
  return [
    ...lines,
    `Spans (${spans.scheme}, ${MODE_NAMES[mode]}): precision ${hundredths(all.precision)}, recall ${hundredths(all.recall)}, F1 ${hundredths(all.f1)}; ${all.gold} gold, ${all.found} found, ${all.correct} correct`,
    `Illegal transitions: ${spans.illegal}`,
    ...(types.length > 0
      ? ['', row('type', ['precision', 'recall', 'F1', 'gold', 'found']), ...types.map(scoreRow)]
      : []),
  ];
}
