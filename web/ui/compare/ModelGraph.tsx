import { range } from '../../engine/arrays';
import { t } from '../../engine/language';
import type { ModelKind } from '../../engine/training/settings';
import { GREY, shareWash } from '../common/colours';

interface Structure {
  /** How labels are joined to their neighbours. */
  chain: 'arrows' | 'lines' | 'none';
  /** Which way the link between a label and what it reads points. */
  reading: 'down' | 'up' | 'none';
  /** What lies under the labels: a word each, the whole text, or a network's states. */
  below: 'words' | 'text' | 'states';
  skips?: boolean;
  about: string;
}

const structures = (): Record<ModelKind, Structure> => ({
  hmm: {
    chain: 'arrows',
    reading: 'down',
    below: 'words',
    about: t`Directed and generative: each label makes its word.`,
  },
  memm: {
    chain: 'arrows',
    reading: 'up',
    below: 'text',
    about: t`Directed: each step is normalised by itself.`,
  },
  memm3: {
    chain: 'arrows',
    reading: 'up',
    below: 'text',
    skips: true,
    about: t`Directed, with two labels of history.`,
  },
  crf: {
    chain: 'lines',
    reading: 'none',
    below: 'text',
    about: t`Undirected, with one Z. Shaded: the cliques.`,
  },
  bilstm: { chain: 'none', reading: 'up', below: 'states', about: t`Each label is chosen alone.` },
  'bilstm-crf': {
    chain: 'lines',
    reading: 'none',
    below: 'states',
    about: t`Undirected, over a network's scores. Shaded: the cliques.`,
  },
  'scores-crf': {
    chain: 'lines',
    reading: 'none',
    below: 'words',
    about: t`Undirected, over given scores. Shaded: the cliques.`,
  },
});

const [TOP, BOTTOM, RADIUS] = [28, 76, 12];
const xOf = (k: number) => 22 + 56 * k;

function Link({ from: [x1, y1], to: [x2, y2], isArrow }: { from: number[]; to: number[]; isArrow: boolean }) {
  const [dx, dy] = [x2 - x1, y2 - y1].map((side) => (RADIUS * side) / Math.hypot(x2 - x1, y2 - y1));
  return (
    <line
      x1={x1 + dx}
      y1={y1 + dy}
      x2={x2 - dx}
      y2={y2 - dy}
      markerEnd={isArrow ? 'url(#graph-arrow)' : undefined}
    />
  );
}

function Variable({ at: [x, y], name, isObserved }: { at: number[]; name: string; isObserved?: boolean }) {
  return (
    <>
      <circle cx={x} cy={y} r={RADIUS} fill={isObserved ? 'var(--line)' : 'var(--panel)'} />
      <text x={x} y={y + 4} stroke="none" fill="var(--ink)" textAnchor="middle" fontSize={12}>
        {name}
      </text>
    </>
  );
}

export function ModelGraph({ kind }: { kind: ModelKind }) {
  const { chain, reading, below, skips, about } = structures()[kind];
  const label = (k: number) => [xOf(k), TOP];
  const under = (k: number) => [xOf(below === 'text' ? 1 : k), BOTTOM];
  return (
    <figure className="model-graph">
      <svg viewBox="0 0 156 92" role="img" aria-label={about} stroke={GREY} strokeWidth={1.5} fill="none">
        <marker
          id="graph-arrow"
          viewBox="0 0 10 10"
          refX={9}
          refY={5}
          markerWidth={5}
          markerHeight={5}
          orient="auto-start-reverse"
        >
          <path d="M0 0L10 5L0 10z" fill={GREY} stroke="none" />
        </marker>
        {chain === 'lines' &&
          range(2).map((k) => (
            <rect
              key={k}
              x={xOf(k) - 18}
              y={TOP - 18}
              width={92}
              height={36}
              rx={18}
              fill={shareWash(0.45)}
              stroke="none"
            />
          ))}
        {chain !== 'none' &&
          range(2).map((k) => (
            <Link key={k} from={label(k)} to={label(k + 1)} isArrow={chain === 'arrows'} />
          ))}
        {skips && (
          <path
            d={`M${xOf(0) + 7} ${TOP - 10}Q${xOf(1)} -10 ${xOf(2) - 7} ${TOP - 10}`}
            markerEnd="url(#graph-arrow)"
          />
        )}
        {below === 'states' &&
          range(2).map((k) => (
            <path
              key={k}
              d={`M${xOf(k) + RADIUS} ${BOTTOM}H${xOf(k + 1) - RADIUS}`}
              markerStart="url(#graph-arrow)"
              markerEnd="url(#graph-arrow)"
            />
          ))}
        {range(3).map((k) => (
          <Link
            key={k}
            {...(reading === 'down' ? { from: label(k), to: under(k) } : { from: under(k), to: label(k) })}
            isArrow={reading !== 'none'}
          />
        ))}
        {range(3).map((k) => (
          <Variable key={k} at={label(k)} name={`y${'₁₂₃'[k]}`} />
        ))}
        {range(below === 'text' ? 1 : 3).map((k) => (
          <Variable
            key={k}
            at={under(k)}
            name={below === 'text' ? 'x' : `${below === 'states' ? 'h' : 'x'}${'₁₂₃'[k]}`}
            isObserved
          />
        ))}
      </svg>
      <figcaption className="muted">{about}</figcaption>
    </figure>
  );
}
