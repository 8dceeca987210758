import { Menu } from '@mantine/core';
import { IconPhotoDown } from '@tabler/icons-react';
import { range } from '../../../engine/arrays';
import { messageOf } from '../../../engine/errors';
import { t } from '../../../engine/language';
import { edgeScore } from '../../../engine/lattice/scores';
import { notify } from '../../app/store';
import { IconButton } from '../../common/IconButton';
import { downloadCsv, downloadLatex, type Table } from '../../common/tables';
import type { Picture } from '../picture';
import { edgesOf } from '../grid/Edges';
import { captionForExport } from './caption';

function nodeTable(picture: Picture): Table {
  const {
    analysis: { tokens, labels },
    readings,
  } = picture;
  const value = (position: number, label: number) => {
    const reading = readings.node(position, label);
    return reading.overflows ? reading.text(9).replace('−', '-') : reading.value;
  };
  return [
    [t`position`, t`token / ${captionForExport(picture)}`, ...labels],
    ...tokens.map((token, i) => [String(i + 1), token, ...labels.map((_, label) => value(i, label))]),
  ];
}

function edgeTable(picture: Picture): Table {
  const { tokens, labels, length, labelCount, edgeMarginals, scores } = picture.analysis;
  const rows = range(length - 1).flatMap((before) =>
    edgesOf(picture, before + 1).map(({ previous, label }) => [
      String(before + 2),
      tokens[before + 1],
      labels[previous],
      labels[label],
      edgeScore(scores, before + 1, previous, label),
      edgeMarginals(before + 1)[previous * labelCount + label],
    ]),
  );
  return [[t`position`, t`token`, t`from`, t`to`, t`score`, t`marginal`], ...rows];
}

export function ExportMenu({ picture }: { picture: Picture }) {
  const name = `lattice-${picture.view}`;
  const savePicture = (format: 'svg' | 'png') =>
    import('./save-picture')
      .then((module) => module.savePicture(name, picture, format))
      .catch((error: unknown) => notify(t`The picture was not saved: ${messageOf(error)}.`));
  return (
    <Menu>
      <Menu.Target>
        <IconButton className="export" label={t`Export`} icon={IconPhotoDown} />
      </Menu.Target>
      <Menu.Dropdown>
        <Menu.Item onClick={() => void savePicture('svg')}>{t`Picture as SVG`}</Menu.Item>
        <Menu.Item onClick={() => void savePicture('png')}>{t`Picture as PNG`}</Menu.Item>
        <Menu.Divider />
        <Menu.Item onClick={() => void downloadCsv(name, nodeTable(picture))}>{t`Nodes as CSV`}</Menu.Item>
        <Menu.Item onClick={() => downloadLatex(name, nodeTable(picture))}>{t`Nodes as LaTeX`}</Menu.Item>
        <Menu.Item onClick={() => void downloadCsv('lattice-edges', edgeTable(picture))}>
          {t`Drawn edges as CSV`}
        </Menu.Item>
        <Menu.Item onClick={() => downloadLatex('lattice-edges', edgeTable(picture))}>
          {t`Drawn edges as LaTeX`}
        </Menu.Item>
      </Menu.Dropdown>
    </Menu>
  );
}
