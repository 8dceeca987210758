import { downloadCsv, downloadLatex, type Table } from './tables';

/** `table` is built only when it is asked for. */
export function TableLinks({ name, table }: { name: string; table(): Table }) {
  return (
    <p className="muted">
      Save as{' '}
      <button className="link" onClick={() => void downloadCsv(name, table())}>
        CSV
      </button>{' '}
      or{' '}
      <button className="link" onClick={() => downloadLatex(name, table())}>
        LaTeX
      </button>
    </p>
  );
}
