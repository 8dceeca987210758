import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readProjectFile, writeProjectFile } from '../../web/ui/project/file';

// Written by the page. It must open in every later release, so it is never regenerated.
const VERSION_1 = readFileSync('test/fixtures/project-v1.crf.json', 'utf8');

test('a version 1 file opens whole', () => {
  const project = readProjectFile(VERSION_1);
  expect(project.runs.map(({ tested }) => tested.predicted.length)).toEqual([3, 3]);
  expect(JSON.parse(writeProjectFile(project))).toEqual(JSON.parse(VERSION_1));
});

test.each([
  [VERSION_1.slice(0, -20), /cut short/],
  [VERSION_1.replace('"version":1', '"version":2'), /newer/],
  [VERSION_1.replace('"penalty":"l2"', '"penalty":7'), /damaged at options.penalty/],
  [VERSION_1.replace(/"predicted":\[\d/, '"predicted":[9'), /do not match/],
  ['null', /not a project/],
  ['a X', /not a project/],
])('a bad file is refused (%#)', (text, message) => {
  expect(() => readProjectFile(text)).toThrow(message);
});
