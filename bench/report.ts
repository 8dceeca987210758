export async function medianBy<Timed extends { seconds: number }>(
  runs: number,
  measure: () => Timed | Promise<Timed>,
): Promise<Timed> {
  const results: Timed[] = [];
  for (let run = 0; run < runs; run++) results.push(await measure());
  return results.toSorted((a, b) => a.seconds - b.seconds)[runs >> 1];
}

/** As Markdown, ready for the manual. */
export function printTable(header: string[], rows: string[][]): void {
  const widths = header.map((_, column) => Math.max(...[header, ...rows].map((row) => row[column].length)));
  const line = (row: string[]) => `| ${row.map((cell, column) => cell.padEnd(widths[column])).join(' | ')} |`;
  console.log([header, widths.map((width) => '-'.repeat(width)), ...rows].map(line).join('\n'), '\n');
}

export function inSeconds(seconds?: number): string {
  if (seconds === undefined) return '–';
  return seconds < 1 ? `${Math.round(1000 * seconds)} ms` : `${seconds.toPrecision(3)} s`;
}

export const times = (ratio: number): string => `${ratio.toFixed(ratio < 2.5 ? 2 : ratio < 30 ? 1 : 0)}×`;
