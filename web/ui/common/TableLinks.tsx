import { tx } from '../../engine/language';
import { downloadCsv, downloadLatex, type Table } from './tables';

/** `table` is built only when it is asked for. */
export function TableLinks({ name, table }: { name: string; table(): Table }) {
  const csv = (
    <button key="csv" className="link" onClick={() => void downloadCsv(name, table())}>
      CSV
    </button>
  );
  const latex = (
    <button key="latex" className="link" onClick={() => downloadLatex(name, table())}>
      LaTeX
    </button>
  );
  return <p className="muted">{tx`Save as ${csv} or ${latex}`}</p>;
}
