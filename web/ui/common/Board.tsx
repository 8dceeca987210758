import type { ReactNode } from 'react';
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
        {isBusy && <progress aria-label="Working" />}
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

export function Pane({ title, grow = 1, children }: { title: string; grow?: number; children: ReactNode }) {
  return (
    <div className="pane" role="group" aria-label={title} tabIndex={0} style={{ flexGrow: grow }}>
      <h2>{title}</h2>
      {children}
    </div>
  );
}
