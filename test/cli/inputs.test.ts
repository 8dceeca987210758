import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import cases from '../fixtures/cases.json';
import { reported, sandbox } from '../support/cli';

const longToken = {
  name: 'a very long token',
  data: `${'a'.repeat(20_000)} X\nb Y\n`,
  template: 'U0:%x[0,0]\nB\n',
  expect: { sentences: 1, tokens: 2, weights: 8 },
};

function learn({ data, hex, file = 'train.txt', template, flags = [] }) {
  const { run, path } = sandbox({
    [file]: hex ? Buffer.from(hex, 'hex') : data,
    template: flags.includes('utf-16le') ? Buffer.from(`\ufeff${template}`, 'utf16le') : template,
  });
  return { ...run(['learn', ...flags, 'template', file, 'model']), saved: existsSync(path('model')) };
}

const all = [...cases, longToken];

test.each(all.filter((input) => !input.expect.refusal))('reads: $name', (input) => {
  const { stdout, stderr, saved } = learn(input);
  expect(stderr).toBe('');
  expect(saved).toBe(true);
  const [sentences, tokens, weights] = ['sentences', 'tokens', 'features'].map((name) =>
    reported(stdout, name),
  );
  expect({ sentences, tokens, weights }).toEqual(input.expect);
});

test.each(all.filter((input) => input.expect.refusal))('refuses: $name', (input) => {
  const { status, stderr, saved } = learn(input);
  expect({ status, saved }).toEqual({ status: 1, saved: false });
  expect(stderr).toMatch(/^crf-workbench: .*\n$/);
  expect(stderr).toMatch(new RegExp(input.expect.refusal, 'i'));
});
