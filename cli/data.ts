import { type Command, Option } from 'commander';
import { FORMATS, type Reading } from '../web/engine/data/formats/format';

export interface DataOptions extends Reading {
  encoding: string;
}

/** The options of every command that reads data. */
export function withDataOptions(command: Command, moreFormats: string[] = []): Command {
  return command
    .addOption(
      new Option('--format <name>', 'of the data (default: told from the text)').choices([
        ...Object.keys(FORMATS),
        ...moreFormats,
      ]),
    )
    .option(
      '--label <column>',
      'the label column, by name or by number from 0 (default: the last; in CoNLL-U, UPOS)',
    )
    .option('--sentence <column>', "a table's column that says which sentence a row is in")
    .option('--header', 'the first row names the columns')
    .option('--no-header', 'the first row is data')
    .option('--encoding <name>', 'of the input files', 'utf-8');
}
