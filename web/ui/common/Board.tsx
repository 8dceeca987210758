import type { ReactNode } from 'react';
import { t } from '../../engine/language';
import { ExpandButton } from '../app/ExpandButton';
import './boards.css';

interface Props {
  name: string;
  tools?: ReactNode;
  /** Shown in place of the panes. */
  empty?: ReactNode;
  isBusy?: boolean;
  children?: ReactNode;
}

export function Board({ name, tools, empty, isBusy, children }: Props) {
  return (
    <section className="panel board" aria-label={name}>
      <div className="toolbar">
        {tools}
        <span className="spacer" />
        {isBusy && <progress aria-label={t`Working`} />}
        <ExpandButton />
      </div>
      {empty ? (
        <div className="empty">{empty}</div>
      ) : (
        <div className="panes" aria-busy={isBusy}>
          {children}
        </div>
      )}
    </section>
  );
}

interface PaneProps {
  title: string;
  grow?: number;
  /** The name by which a lesson lights it up. */
  control?: string;
  children: ReactNode;
}

export function Pane({ title, grow = 1, control, children }: PaneProps) {
  return (
    <div
      className="pane"
      role="group"
      aria-label={title}
      tabIndex={0}
      data-control={control}
      style={{ flexGrow: grow }}
    >
      <h2>{title}</h2>
      {children}
    </div>
  );
}
