import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { expect, test } from 'vitest';

const MANTINE = 'node_modules/@mantine/core';
const read = (path: string) => readFileSync(path, 'utf8');
const matches = (text: string, pattern: RegExp) => Array.from(text.matchAll(pattern), ([, found]) => found);

function modulesInUse(): Set<string> {
  const names = readdirSync('web', { recursive: true, encoding: 'utf8' })
    .filter((path) => /\.tsx?$/.test(path))
    .flatMap((path) => matches(read(join('web', path)), /import \{([^}]+)\} from '@mantine\/core'/g))
    .flatMap((list) => matches(list, /(\w+)/g));
  const modules = new Set(
    names.map((name) => `${MANTINE}/esm/components/${name}/${name}.mjs`).filter(existsSync),
  );
  for (const path of modules)
    for (const imported of matches(read(path), /from "(\.[^"]+)"/g))
      modules.add(join(dirname(path), imported));
  return modules;
}

test("web/ui/app/mantine.css lists the styles of every Mantine component in use, in Mantine's order", () => {
  const whole = read(`${MANTINE}/styles.css`);
  const placeOf = (name: string) => whole.indexOf(/\.m_\w+/.exec(read(`${MANTINE}/styles/${name}.css`))![0]);
  const needed = [...modulesInUse()]
    .filter((path) => path.endsWith('.module.css.mjs'))
    .map((path) => basename(path, '.module.css.mjs'))
    .toSorted((a, b) => placeOf(a) - placeOf(b));
  const listed = matches(read('web/ui/app/mantine.css'), /styles\/([A-Z]\w+)\.css/g);
  expect(listed.filter((name) => needed.includes(name))).toEqual(needed);
});
