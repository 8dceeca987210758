import { Button, Menu } from '@mantine/core';
import { IconPlus } from '@tabler/icons-react';
import { range } from '../../engine/arrays';
import * as recipes from '../../engine/features/recipes';
import { t } from '../../engine/language';
import { STAYS_IN_SIGHT } from '../common/beside';
import { revealLine } from '../editor/views';
import { useChecks } from '../project/checks';
import { ropeOf, useProject } from '../project/store';

const MOST_COLUMNS = 4;

/** Adds those of the lines that the template lacks. */
export function addLines(wanted: recipes.Recipe[]): void {
  const template = useProject.getState().template.toString();
  const missing = recipes.missingFrom(template, wanted);
  if (missing.length === 0) return;
  const longer = ropeOf(recipes.withRecipes(template, missing));
  useProject.setState({ template: longer });
  revealLine('template', longer.lines - 1);
}

function choicesFor(columns: number): [string, recipes.Recipe[]][] {
  return [
    [t`This token`, [recipes.cells(0, 0)]],
    [t`Tokens in a window of five`, recipes.windowOf(0)],
    [t`Pairs of neighbouring tokens`, recipes.pairsOf(0).slice(0, 3)],
    [t`This token in lower case`, [recipes.lowerCase()]],
    [t`Suffixes of 1 to 3 letters`, recipes.affixes('last', [1, 2, 3])],
    [t`Prefixes of 1 to 3 letters`, recipes.affixes('first', [1, 2, 3])],
    [t`Shape: capitals, digits, punctuation`, recipes.shapes()],
    ...range(Math.min(columns, MOST_COLUMNS))
      .slice(1)
      .map((column): [string, recipes.Recipe[]] => [
        t`Column ${column}: a window, and pairs`,
        [...recipes.windowOf(column), ...recipes.pairsOf(column).slice(0, 2)],
      ]),
    [t`A bias for each label`, [recipes.BIAS]],
    [t`Label transitions`, [recipes.TRANSITIONS]],
  ];
}

function Choices() {
  const columns = useChecks(({ data }) => data?.shape.columns ?? 1);
  const template = useProject((project) => project.template).toString();
  return choicesFor(columns).map(([name, lines]) => (
    <Menu.Item
      key={name}
      disabled={recipes.missingFrom(template, lines).length === 0}
      onClick={() => addLines(lines)}
    >
      {name}
    </Menu.Item>
  ));
}

export function InsertMenu() {
  return (
    <Menu position="right-end" middlewares={STAYS_IN_SIGHT}>
      <Menu.Target>
        <Button leftSection={<IconPlus size={15} />} px={6}>
          {t`Add lines`}
        </Button>
      </Menu.Target>
      <Menu.Dropdown>
        <Choices />
      </Menu.Dropdown>
    </Menu>
  );
}
