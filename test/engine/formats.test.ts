import { describe, expect, test } from 'vitest';
import { labelsOf, splitCorpus } from '../../web/engine/data/corpus';
import { columnText, readData } from '../../web/engine/data/read';
import { parseRawText, parseTypedSentence } from '../../web/engine/data/typed';
import { dataWarnings, overlapWarnings } from '../../web/engine/data/warnings';
import { attempt } from '../../web/engine/errors';

const flat = (corpus) =>
  columnText(corpus).trimEnd().replaceAll('\n\n', ' | ').replaceAll('\n', ' ').replaceAll('\t', '_');
const corpusOf = (text) => readData(text).corpus;
const conllu = (...rows) =>
  rows.map((row, k) => `${k + 1}\t${row.replaceAll(' ', '\t')}\t_\t0\tdep\t_\t_\n`).join('');

describe('reading', () => {
  test.each([
    [
      'CoNLL-2003',
      '-DOCSTART- -X- -X- O\n\nEU NNP B-NP B-ORG\nsays VBZ B-VP O\n',
      'columns',
      'EU_NNP_B-NP_B-ORG says_VBZ_B-VP_O',
    ],
    ['columns with commas in them', '1,000 CD\n, ,\n2,5 CD\n', 'columns', '1,000_CD ,_, 2,5_CD'],
    ['columns with Chinese labels', '我 代词\n爱 动词\n你 代词\n', 'columns', '我_代词 爱_动词 你_代词'],
    ['columns that start with the word "text"', 'text NN B\ntag NN I\n', 'columns', 'text_NN_B tag_NN_I'],
    [
      'CoNLL-U',
      `# text = He ran\r\n${conllu('He he PRON PRP', 'ran run VERB VBD')}`,
      'conllu',
      'He_he_PRON ran_run_VERB',
    ],
    ['CSV with no header', 'a,X\n"b, c",Y\n\nd,X\n', 'table', 'a_X b, c_Y | d_X'],
    ['CSV with spaces after the commas', 'word, label\na, X\nb, Y\n', 'table', 'a_X b_Y'],
    [
      'CSV with an empty column and a stray empty row',
      'sentence,,word,tag\n1,,a,X\n,,,\n1,,b,Y\n',
      'table',
      'a_X b_Y',
    ],
    ['CSV from pandas', ',sentence_id,words,labels\n0,7,a,X\n1,7,b,Y\n2,8,c,X\n', 'table', 'a_X b_Y | c_X'],
    [
      'a paste with a title, the label first',
      'My corpus\t\t\n\t\t\nTag\tPOS\tWord\nX\tn\ta\nY\tv\tb c\n',
      'table',
      'a_n_X b c_v_Y',
    ],
    [
      'a paste with Chinese headings',
      '句号\t字\t标签\n1\t北\tB\n1\t京\tE\n2\t你\tS\n',
      'table',
      '北_B 京_E | 你_S',
    ],
    ['columns under a header', 'word label\na X\nb Y\n', 'columns', 'a_X b_Y'],
    [
      'columns whose labels hold commas',
      'John NNP,B-PER\nran VBD,O\n',
      'columns',
      'John_NNP,B-PER ran_VBD,O',
    ],
    ['columns whose cells hold slashes', 'a a/N N/B\nb b/V V/O\n', 'columns', 'a_a/N_N/B b_b/V_V/O'],
    [
      'ten columns that are not CoNLL-U',
      '1\ta\tb\tc\td\te\t0\tg\th\tB-PER\n',
      'columns',
      '1_a_b_c_d_e_0_g_h_B-PER',
    ],
    [
      'columns that start with the token "word"',
      'word pos NOUN\nb c VERB\n',
      'columns',
      'word_pos_NOUN b_c_VERB',
    ],
    ['a table with two tag sets', 'sentence_id,word,pos_tag,ne\n1,a,N,B-P\n', 'table', 'a_N_B-P'],
    [
      'a table in German with sentence numbers',
      'Satz;Wort;Etikett\n1;a;X\n1;b;Y\n2;c;X\n',
      'table',
      'a_X b_Y | c_X',
    ],
    ['sentence numbers and no header', '0,a,X\n0,b,Y\n1,c,X\n', 'table', 'a_X b_Y | c_X'],
    ['token numbers', 'id,word,tag\n1,a,X\n2,b,Y\n1,c,X\n', 'table', 'a_X b_Y | c_X'],
    ['a sentence a row', 'text,labels\na b,X Y\nc d,Y X\ne,X\n', 'table', 'a_X b_Y | c_Y d_X | e_X'],
    ['a paste with a bare and a quoted quote', 'word\ttag\n"\tX\n""""\tY\n', 'table', '"_X "_Y'],
    ['a table to be tagged, with no labels', 'sentence_id,word\n1,a\n1,b\n2,c\n', 'table', 'a b | c'],
    ["People's Daily text", '[中央/n 电台/n]nt 说/v\n好/a\n', 'slashed', '中央_n 电台_n 说_v | 好_a'],
    [
      'segmented text',
      '北京 欢迎 你\n乌鲁木齐\u3000𠮷 在 这里 。\n',
      'segmented',
      '北_B 京_E 欢_B 迎_E 你_S | 乌_B 鲁_M 木_M 齐_E 𠮷_S 在_S 这_B 里_E 。_S',
    ],
    ['word/TAG text', 'Add/V 1/2/NUM //P\nStop/V\n', 'slashed', 'Add_V 1/2_NUM /_P | Stop_V'],
  ])('%s', (_, text, format, rows) => {
    const read = readData(text);
    expect([read.format, flat(read.corpus)]).toEqual([format, rows]);
  });

  test.each([
    ['a n X\nb v Y\n', { label: '1' }, 'a_X_n b_Y_v'],
    [conllu('He he PRON PRP'), { label: 'xpos' }, 'He_he_PRON_PRP'],
    ['word;pos;tag\na;n;X\n', { label: 'pos' }, 'a_X_n'],
    ['Wort,Etikett\na,X\n', { header: true }, 'a_X'],
    ['word,tag\na,X\n', { header: false }, 'word_tag a_X'],
    ['ab c\n', { format: 'segmented' }, 'a_B b_E c_S'],
  ])('%j with %j', (text, reading, rows) => {
    expect(flat(readData(text, reading).corpus)).toBe(rows);
  });

  test.each([
    ['a X\nb\nc Y\nd e Y\nf X\n', [2, 4]],
    ['a\tO\nb\tO x y\nc\tB\n', [2]],
    ['北 B\n京\n你 S\n', [2]],
    ['word,tag\na,X\nb,\nc,d,Y\n', [3, 4]],
    ['word,tag\na,X\n",X\nb,Y\n', [3]],
    ['a/X b/Y e/X\nc/X d\n', [2]],
    [`${conllu('a a X _')}2\tb\n`, [2]],
  ])('every bad row of %j is listed', (text, lines) => {
    const { problem } = attempt(() => readData(text));
    expect([problem, ...problem.others].map(({ line }) => line)).toEqual(lines);
  });

  test('a label column that is not there is named', () => {
    expect(() => readData('word,tag\na,X\n', { label: 'ner' })).toThrow(/no column "ner".*word, tag/);
  });
});

test('a split is seeded, and loses and shares nothing', () => {
  const corpus = corpusOf(Array.from({ length: 50 }, (_, k) => `w L${k}\n`).join('\n'));
  const { train, test: held } = splitCorpus(corpus, 0.2, 1);
  expect(labelsOf(held)).toHaveLength(10);
  expect([...labelsOf(train), ...labelsOf(held)].toSorted()).toEqual(labelsOf(corpus));
  expect(labelsOf(splitCorpus(corpus, 0.2, 1).test)).toEqual(labelsOf(held));
  expect(labelsOf(splitCorpus(corpus, 0.2, 2).test)).not.toEqual(labelsOf(held));
});

describe('warnings', () => {
  test.each([
    ['a O\nb O\nc 0\n', /"0".*looks like "O"/, [3]],
    ['a B-P\nb I-P\nc O\nd I-P\n\ne B-P\n', /I-P after O/, [4]],
    ['a B\nb E\nc B\n', /B at the end/, [3]],
    ['a X\nb Y\n'.repeat(600), /1,200 tokens/, [1]],
    [`Wort Etikett\n${'a X\nb Y\n'.repeat(20)}`, /header/, [1]],
  ])('%#', (text, message, lines) => {
    expect(dataWarnings(corpusOf(text))).toEqual([
      { text: expect.stringMatching(message), source: 'data', lines },
    ]);
  });

  test('IOB1 is not mistaken for faulty BIO', () => {
    expect(dataWarnings(corpusOf('a I-P\nb B-P\nc O\nd I-P\ne O\nf I-Q\n'))).toEqual([]);
  });

  test('sentences for testing that are also in the training data', () => {
    const [warning] = overlapWarnings(corpusOf('a X\nb Y\n\nc X\n'), corpusOf('b Y\n\na Y\nb Y\n'), 'test');
    expect(warning).toMatchObject({ text: expect.stringMatching(/^1 of the 2/), lines: [3] });
  });
});

describe('typed and raw text', () => {
  const expected = {
    columnCount: 2,
    labels: ['X', 'Y'],
    byCharacter: false,
    known: corpusOf('a n X\na v Y\na v X\n'),
  };

  test.each([
    ['a/n/X b/v/Y', 'a_n_X b_v_Y', true],
    ['a 1/2', 'a_v 1/2_<unknown>', false],
    ['a n\nb v\n', 'a_n b_v', false],
  ])('%j', (text, rows, isLabelled) => {
    const typed = parseTypedSentence(text, expected);
    expect([flat(typed.sentence), typed.isLabelled]).toEqual([rows, isLabelled]);
  });

  test('a model of characters needs no spaces', () => {
    expect(flat(parseRawText('北京𠮷\r\n\r\n你 好', { columnCount: 1, labels: [], byCharacter: true }))).toBe(
      '北 京 𠮷 | 你 好',
    );
  });
});
