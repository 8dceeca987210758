import { InputError, type InputSource } from '../errors';
import { t } from '../language';
import { grouped } from '../wording';

const MOST_LISTED = 1000;

/** Collects every bad row of a text, so that one refusal can list them all. */
export class RowFaults {
  private readonly rows: { line: number; cause: string }[] = [];
  private count = 0;

  constructor(private readonly source: InputSource) {}

  add(line: number, cause: string): void {
    if (this.count++ < MOST_LISTED) this.rows.push({ line, cause });
  }

  throwIfAny(): void {
    const [first, ...others] = this.rows;
    if (!first) return;
    const more = this.count > 1 ? t` (${grouped(this.count)} rows have faults)` : '';
    throw new InputError(this.source, first.cause + more, first.line, { others });
  }
}
