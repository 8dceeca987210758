import { expect, test } from 'vitest';
import { candidatesFor } from '../../web/engine/experiments/suggest';
import { cellReader } from '../../web/engine/features/patterns';
import { missingFrom, withRecipes } from '../../web/engine/features/recipes';
import { scanLine } from '../../web/engine/features/syntax';
import { faultOf, parseTemplates } from '../../web/engine/features/template';
import { writeBinaryModel } from '../../web/engine/model/binary-format';
import { crfppObstacle } from '../../web/engine/model/crfpp';
import { readModel } from '../../web/engine/model/read';
import { train } from '../support/jobs';
import { offsetsByString } from '../support/reference';

const read = (macro, cell) => cellReader(scanLine(`U:${macro}`).macros[0])(cell);

test.each([
  ['%X[0,0]', 'ÉTÉ', 'été'],
  ['%m[0,0,".?.?.?$"]', 'running', 'ing'],
  ['%m[0,0,".?.?.?$"]', 'a', 'a'],
  ['%m[0,0,"^.?.?"]', '𠮷😀x', '𠮷😀'],
  ['%M[0,0,"^\\l*"]', 'McD0', 'mcd'],
  ['%m[0,0,"\\d"]', 'none', ''],
  ['%t[0,0,"^\\u"]', 'Жук', 'true'],
  ['%T[0,0,"\\u"]', 'ABC', 'false'],
  ['%t[0,0,"^\\d+$"]', '２０２７', 'true'],
  ['%t[0,0,"^\\a+$"]', '北京', 'true'],
  ['%t[0,0,"^\\p+$"]', '$。', 'true'],
  ['%t[0,0,"\\W"]', 'a_b', 'true'],
  ['%t[0,0,"\\s"]', '\u3000', 'true'],
  ['%m[0,0,"[\\u\\d]+"]', 'xA1y', 'A1'],
  ['%t[0,0,"\\p{Han}"]', 'a北', 'true'],
  ['%t[ 0, 0, "\\"%]" ]', 'a"%]', 'true'],
])('%s of %j is %j', (macro, cell, text) => {
  expect(read(macro, cell)).toBe(text);
});

test('a pattern that would backtrack for ever matches in linear time', () => {
  expect(read('%t[0,0,"^(a*)*\\d"]', 'a'.repeat(20_000))).toBe('false');
});

test("Wapiti's macros leave the boundary alone, and survive a model file", () => {
  const { model } = train('Ab X\ncb Y\n', 'U0:%m[-1,0,".$"]\nu1:%t[0,0,"^\\u"]');
  expect([...offsetsByString(model).keys()].toSorted()).toEqual(['U0:_B-1', 'U0:b', 'U1:false', 'U1:true']);
  expect(readModel(Buffer.concat(writeBinaryModel(model))).templates.map(({ text }) => text)).toEqual([
    'U0:%m[-1,0,".$"]',
    'U1:%t[0,0,"^\\u"]',
  ]);
});

test.each([
  ['U0:%x[0,0', 'U0:%x[0,0]'],
  ['U0:%x[-1]/%x[0,0]', 'U0:%x[-1,0]/%x[0,0]'],
  ['U0:%x(1, 0)', 'U0:%x[1,0]'],
  ['U0:％x【−1，0】', 'U0:%x[-1,0]'],
  ['U0:%[0,0]', 'U0:%x[0,0]'],
  ["U0:%t[0,0,'\\d']", 'U0:%t[0,0,"\\d"]'],
  ['U0:%x[0,2]', 'U0:%x[0,1]'],
  ['X1:%x[0,0]', 'U1:%x[0,0]'],
  ['%x[0,0]', 'U:%x[0,0]'],
  ['words', '# words'],
])('the fix for %j is %j', (line, fixed) => {
  const { from, to, fix } = faultOf(scanLine(line), 3);
  expect(line.slice(0, from) + fix + line.slice(to)).toBe(fixed);
});

test('a bad pattern names its line', () => {
  expect(() => parseTemplates('B\nU:%t[0,0,"(a"]')).toThrow(/line 2: "\(a" is not a regular expression/);
});

test('every recipe is a sound line with an id of its own, and is offered once', () => {
  const recipes = candidatesFor({ columns: 3, byCharacter: false });
  const template = withRecipes('U7:%x[0,0]', missingFrom('U7:%x[0,0]', recipes));
  const ids = parseTemplates(template).map(({ literals }) => literals[0]);
  expect(new Set(ids).size).toBe(recipes.length);
  expect(missingFrom(template, recipes)).toEqual([]);
});

test.each([
  ['a X\nb Y\n', 'U0:%x[8,0]', undefined],
  ['a X\nb Y\n', 'U0:%x[9,0]', expect.stringMatching(/at most 8/)],
  ['a X\nb Y\n', 'U0:%X[0,0]', expect.stringMatching(/only %x/)],
  ['a b\tX\nb\tY\n', 'U0:%x[0,0]', expect.stringMatching(/space/)],
])('what keeps CRF++ from a model of %j and %j', (data, template, obstacle) => {
  expect(crfppObstacle(train(data, template).model)).toEqual(obstacle);
});
