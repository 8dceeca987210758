import type { Reading } from '../../engine/data/formats/format';
import { describeProblem } from '../../engine/errors';
import * as recipes from '../../engine/features/recipes';
import { labelBiasProject } from '../../engine/experiments/label-bias';
import { t } from '../../engine/language';
import { askLab } from '../app/worker';
import { fetchText } from './fetch';
import type { Project } from './schema';

export interface Example {
  key: string;
  name(): string;
  about(): string;
  /** For public data: who made it, its licence and where it lives. */
  credit?: { text: string; url: string };
  load(signal?: AbortSignal): Promise<Partial<Project>>;
}

export const FIRST_EXAMPLE: Example = {
  key: 'beijing',
  name: () => '北京欢迎你',
  about: () => t`Five characters and three labels: small enough to check by hand.`,
  load: async () => ({
    data: '北 N B\n京 N E\n欢 V B\n迎 V M\n你 N E\n',
    template: `# ${t`This character`}\nU01:%x[0,0]\n# ${t`Its part of speech`}\nU02:%x[0,1]\n\n# ${t`Neighbouring labels`}\nB\n`,
  }),
};

async function asColumns(text: string, reading: Reading): Promise<string> {
  const outcome = await askLab(async (lab) => lab.asColumns(text, reading));
  if (!outcome || outcome.problem)
    throw new Error(outcome ? describeProblem(outcome.problem) : t`the worker crashed`);
  return outcome.value;
}

function loader(
  urls: string[],
  lines: recipes.Recipe[],
  convert: (text: string) => Promise<string>,
): Example['load'] {
  return async (signal) => {
    const [data, test] = await Promise.all(urls.map(async (url) => convert(await fetchText(url, signal))));
    return { data, test, template: recipes.withRecipes('', [...lines, recipes.TRANSITIONS]) };
  };
}

// They start on one line, so that there is something to gain by adding more.
const builtIn = (
  key: string,
  format: Reading['format'],
  name: () => string,
  about: () => string,
): Example => ({
  key,
  name,
  about,
  load: loader([`examples/${key}/train.txt`, `examples/${key}/test.txt`], [recipes.cells(0, 0)], (text) =>
    asColumns(text, { format }),
  ),
});

export const EXAMPLES: Example[] = [
  FIRST_EXAMPLE,
  builtIn(
    'segmentation',
    'segmented',
    () => t`Chinese word segmentation`,
    () => t`Try adding the neighbouring characters, and their pairs.`,
  ),
  builtIn(
    'part-of-speech',
    'slashed',
    () => t`English parts of speech`,
    () => t`Try suffixes, and watch the accuracy on unseen words.`,
  ),
  builtIn(
    'entities',
    'slashed',
    () => t`Named entities`,
    () => t`Most tokens are O, so accuracy flatters. Try shapes and neighbours.`,
  ),
  {
    key: 'label-bias',
    name: () => t`Label bias`,
    about: () => t`Made so that a MEMM fails and a CRF does not. See Compare.`,
    load: async () => labelBiasProject(),
  },
  builtIn(
    'addresses',
    'slashed',
    () => t`Address fields`,
    () => t`The transitions do much of the work. Try shapes.`,
  ),
];

const RAW_FILES = 'https://raw.githubusercontent.com';
const WORD_LINES = [
  ...recipes.windowOf(0).slice(0, 3),
  recipes.lowerCase(),
  ...recipes.affixes('last', [2, 3]),
  ...recipes.shapes().slice(0, 3),
];

function published(repository: string, commit: string, files: string[], credit: string) {
  return {
    key: repository,
    urls: files.map((file) => `${RAW_FILES}/${repository}/${commit}/${file}`),
    credit: { text: credit, url: `https://github.com/${repository}` },
  };
}

const chinese = published(
  'UniversalDependencies/UD_Chinese-GSDSimp',
  'eb3aed31ebb170897405ee5cd1db83a1a0b11864',
  ['zh_gsdsimp-ud-train.conllu', 'zh_gsdsimp-ud-test.conllu'],
  'Peng Qi and Koichi Yasuoka; CC BY-SA 4.0',
);
const english = published(
  'UniversalDependencies/UD_English-EWT',
  '15d613d8447b3478787d4c278730a1e48a945efb',
  ['en_ewt-ud-train.conllu', 'en_ewt-ud-test.conllu'],
  'Silveira and others; CC BY-SA 4.0',
);
const wnut = published(
  'leondz/emerging_entities_17',
  'e52a2d2a71ac1a051ca2d532eef28653c5c02603',
  ['wnut17train.conll', 'emerging.test.annotated'],
  'Derczynski, Nichols, van Erp and Limsopatham; CC BY 4.0',
);

/** A treebank's words, a sentence a line, and from there a character a row. */
async function asCharacters(treebank: string): Promise<string> {
  const sentences = (await asColumns(treebank, { format: 'conllu' })).split('\n\n');
  return asColumns(sentences.map((rows) => rows.replace(/\t.*\n?/g, ' ')).join('\n'), {
    format: 'segmented',
  });
}

const checkedAs = (format: Reading['format']) => (text: string) =>
  asColumns(text, { format }).then(() => text);

export const GALLERY: Example[] = [
  {
    ...chinese,
    name: () => 'UD Chinese GSDSimp',
    about: () => t`Word segmentation of Wikipedia text, turned into B/M/E/S rows.`,
    load: loader(chinese.urls, [...recipes.windowOf(0), ...recipes.pairsOf(0).slice(0, 3)], asCharacters),
  },
  {
    ...english,
    name: () => 'UD English EWT',
    about: () => t`Parts of speech in web text, as CoNLL-U.`,
    load: loader(english.urls, WORD_LINES, checkedAs('conllu')),
  },
  {
    ...wnut,
    name: () => 'WNUT 2017',
    about: () => t`Emerging entities in social media. Hard by design: its test entities are unseen.`,
    load: loader(wnut.urls, WORD_LINES, checkedAs('columns')),
  },
];
