import { Popover } from '@mantine/core';
import type { ReactNode } from 'react';
import { describeLayout, FORMATS, isPlain } from '../../engine/data/formats/format';
import type { Warning } from '../../engine/data/warnings';
import { t, tx } from '../../engine/language';
import { counted, grouped } from '../../engine/wording';
import type { DataReport } from '../../worker/protocol';
import { STAYS_IN_SIGHT } from '../common/beside';
import { LabelChip } from '../common/LabelChip';
import { asSentence } from '../common/numbers';
import { phrases } from '../common/words';
import { revealLine } from '../editor/views';
import { useChecks } from '../project/checks';
import { setOptions, useProject } from '../project/store';

const MOST_LABELS = 300;

function Labels({ labels, scheme }: DataReport) {
  const names = labels.map(({ name }) => name);
  return (
    <Popover position="right-end" middlewares={STAYS_IN_SIGHT} shadow="md" trapFocus returnFocus>
      <Popover.Target>
        <button className="link">{counted(labels.length, 'label')}</button>
      </Popover.Target>
      <Popover.Dropdown className="stack scrolling-note" tabIndex={0}>
        <b>{scheme ? t`Spans in the ${scheme} scheme` : t`Plain tags`}</b>
        <div className="toolbar">
          {labels.slice(0, MOST_LABELS).map(({ count }, label) => (
            <span key={label}>
              <LabelChip labels={names} label={label} /> {grouped(count)}
            </span>
          ))}
        </div>
      </Popover.Dropdown>
    </Popover>
  );
}

function Warnings({ warnings }: { warnings: Warning[] }) {
  return (
    <Popover position="right-end" middlewares={STAYS_IN_SIGHT} shadow="md" trapFocus returnFocus>
      <Popover.Target>
        <button className="link flag">{counted(warnings.length, 'warning')}</button>
      </Popover.Target>
      <Popover.Dropdown className="stack scrolling-note">
        {warnings.map(({ text, source, lines }) => (
          <div key={text}>
            <p>{asSentence(text)}</p>
            <div className="toolbar muted">
              {lines.length > 1 ? t`Lines` : t`Line`}
              {[...new Set(lines)].map((line) => (
                <button key={line} className="link" onClick={() => revealLine(source, line, true)}>
                  {line}
                </button>
              ))}
            </div>
          </div>
        ))}
      </Popover.Dropdown>
    </Popover>
  );
}

export function DataSummary({ name }: { name: 'data' | 'test' }) {
  const report = useChecks(({ data }) => data);
  const isSplit = useProject(({ options }) => options.split > 0);
  const counts = name === 'data' ? report : report?.test;
  if (!report || !counts?.tokens) return null;
  const warnings = report.warnings.filter(({ source }) => source === name);
  const size = phrases(counted(counts.sentences, 'sentence'), counted(counts.tokens, 'token'));
  return (
    <div
      className="summary"
      role="group"
      aria-label={name === 'data' ? t`Summary of the data` : t`Summary of the test part`}
    >
      {name === 'data'
        ? tx<ReactNode>`${size}, ${(<Labels key="labels" {...report} />)}`
        : isSplit
          ? t`Held out instead: ${size}`
          : size}{' '}
      {warnings.length > 0 && <Warnings warnings={warnings} />}
      {name === 'test' && isSplit && (
        <button className="link" onClick={() => setOptions({ split: 0 })}>
          {t`End the split`}
        </button>
      )}
      {name === 'data' && !isPlain(report) && (
        <div>{t`${FORMATS[report.format]}: ${describeLayout(report.layout)}`}</div>
      )}
    </div>
  );
}
