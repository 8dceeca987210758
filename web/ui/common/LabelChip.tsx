import { labelWash } from './colours';

/** `name` stands in for a label that the model lacks. */
export function LabelChip({ labels, label, name }: { labels: string[]; label: number; name?: string }) {
  const text = labels[label] ?? name;
  return (
    <span
      className="chip"
      style={{ backgroundImage: `linear-gradient(${labelWash(label)} 0 0)` }}
      title={text}
    >
      {text}
    </span>
  );
}
