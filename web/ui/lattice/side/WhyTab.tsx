import { Button, NativeSelect } from '@mantine/core';
import { range } from '../../../engine/arrays';
import { t } from '../../../engine/language';
import { splitMarginals } from '../../../engine/lattice/probability';
import { edgeScore } from '../../../engine/lattice/scores';
import { firingsAt } from '../../../engine/model/sentence';
import { shareWash, signedWash } from '../../common/colours';
import { LabelChip } from '../../common/LabelChip';
import { short } from '../../common/numbers';
import { phrases } from '../../common/words';
import { useTemplateFocus } from '../../template/active-line';
import { useRun } from '../../training/store';
import type { Analysis } from '../analysis';
import { hover, select, toggleConstraint, useLattice } from '../store';
import { edgeAt, type EdgeTarget, nodeAt, type NodeTarget, positionOf, type Target } from '../target';
import { WeightField } from './WeightField';

const MOST_ROWS = 4;

// The editors are not part of the first screen's code.
const showTemplateLine = async (line: number) =>
  (await import('../../editor/views')).revealLine('template', line, true);

/** The labels with the largest values, and any that must be among them. */
function leading(
  labelCount: number,
  value: (label: number) => number,
  needed: (number | undefined)[],
): number[] {
  const byValue = (a: number, b: number) => value(b) - value(a);
  const kept = needed.filter((label) => label !== undefined && label >= 0) as number[];
  return [...new Set([...kept, ...range(labelCount).toSorted(byValue)])]
    .slice(0, MOST_ROWS)
    .toSorted(byValue);
}

function Features({
  analysis,
  target,
  rival,
}: {
  analysis: Analysis;
  target: NodeTarget | EdgeTarget;
  rival?: number;
}) {
  const { sentence, weights, labels, labelCount, free } = analysis;
  const { position, label } = target;
  const isTrained = useRun(({ model }) => model?.origin === 'trained' && model.kind !== 'hmm');
  const isHmm = sentence.kind === 'hmm';
  const firings = firingsAt(sentence, position, target.kind === 'node' ? 'U' : 'B').filter(
    ({ offset }) => !isHmm || offset >= 0,
  );
  if (sentence.fixedScores)
    return (
      <p className="muted">
        {sentence.kind === 'memm3'
          ? t`The states here are pairs: the label before, then this one.`
          : t`Node scores here are a network's outputs, not sums of features.`}
      </p>
    );
  if (firings.length === 0)
    return (
      <p className="muted">{t`No ${target.kind === 'node' ? 'U' : 'B'} line fires here, so the score is 0.`}</p>
    );
  const within = target.kind === 'node' ? label : target.previous * labelCount + label;
  const own = (other: number) => free.scores.node[position * labelCount + other];
  return (
    <table className="table features" aria-label={t`Features that fire`} data-control="features">
      {isHmm && target.kind === 'node' && (
        <caption className="muted">
          {t`The rows for shape, ending and word add up to log P(word | label).`}
        </caption>
      )}
      <thead>
        <tr>
          <th>{rival === undefined ? t`Feature string` : t`Weights`}</th>
          <th>{rival === undefined ? t`Weight` : <LabelChip labels={labels} label={label} />}</th>
          {rival !== undefined && (
            <th>
              <LabelChip labels={labels} label={rival} />
            </th>
          )}
        </tr>
      </thead>
      <tbody>
        {firings.map(({ template, text, offset }, k) => (
          <tr
            key={k}
            onMouseEnter={() => isTrained && useTemplateFocus.setState({ pointed: template.line })}
            onMouseLeave={() => useTemplateFocus.setState({ pointed: undefined })}
          >
            <th scope="row">
              <code>{text}</code>
              {isTrained ? (
                <button className="link muted" onClick={() => void showTemplateLine(template.line)}>
                  {t`line ${template.line}: ${template.text}`}
                </button>
              ) : (
                !isHmm && <small className="muted">{template.text}</small>
              )}
            </th>
            {offset < 0 ? (
              <td colSpan={rival === undefined ? 1 : 2} className="muted">
                {t`not in the model`}
              </td>
            ) : (
              <>
                <td style={{ background: signedWash(Math.tanh(weights[offset + within] / 2)) }}>
                  <WeightField analysis={analysis} index={offset + within} />
                </td>
                {rival !== undefined && (
                  <td style={{ background: signedWash(Math.tanh(weights[offset + rival] / 2)) }}>
                    {short(weights[offset + rival])}
                  </td>
                )}
              </>
            )}
          </tr>
        ))}
      </tbody>
      <tfoot>
        <tr>
          <th scope="row">
            {phrases(
              target.kind === 'node' ? t`Own score u` : t`Edge score t`,
              free !== analysis && t`before conditions`,
              sentence.kind === 'memm' && (target.kind === 'edge' || position === 0) && t`less log Z`,
            )}
          </th>
          <td>
            {short(
              target.kind === 'node' ? own(label) : edgeScore(free.scores, position, target.previous, label),
            )}
          </td>
          {rival !== undefined && <td>{short(own(rival))}</td>}
        </tr>
      </tfoot>
    </table>
  );
}

function EdgesIn({ analysis, target: { position, label } }: { analysis: Analysis; target: NodeTarget }) {
  const { labels, labelCount, scores } = analysis;
  const marginal = (previous: number) => analysis.edgeMarginals(position)[previous * labelCount + label];
  const exists = (previous: number) => edgeScore(analysis.free.scores, position, previous, label) > -Infinity;
  return (
    <table className="table" aria-label={t`Edges coming in`}>
      <thead>
        <tr>
          <th>{t`Edge`}</th>
          <th>{t`Score t`}</th>
          <th>{t`Marginal`}</th>
        </tr>
      </thead>
      <tbody>
        {leading(labelCount, marginal, [])
          .filter(exists)
          .map((previous) => (
            <tr
              key={previous}
              onMouseEnter={() => hover(edgeAt(position, previous, label))}
              onMouseLeave={() => hover()}
            >
              <th scope="row">
                <button className="link" onClick={() => select(edgeAt(position, previous, label))}>
                  {labels[previous]} → {labels[label]}
                </button>
              </th>
              <td>{short(edgeScore(scores, position, previous, label))}</td>
              <td>{short(marginal(previous))}</td>
            </tr>
          ))}
      </tbody>
    </table>
  );
}

function WhyNode({ analysis, target }: { analysis: Analysis; target: NodeTarget }) {
  const { labels, labelCount, tokens, scores, posterior, gold, best } = analysis;
  const { position, label } = target;
  const constraint = useLattice(
    ({ constraints }) =>
      constraints.find((other) => other.position === position && other.label === label)?.kind,
  );
  const marginal = (other: number) => analysis.marginal(position, other);
  const shown = leading(labelCount, marginal, [label, gold?.[position]]);
  const rival = [best.path[position], gold?.[position], ...shown].find(
    (other) => other !== undefined && other !== label,
  );
  const { left, own, right } = splitMarginals(scores, posterior, position);
  // Once it is worked on, the label must not follow the Viterbi path any more.
  return (
    <div className="stack" onFocus={() => select(target)}>
      <div className="toolbar why-title">
        <h3 title={tokens[position]}>{tokens[position]}</h3> {t`as`}
        <NativeSelect
          aria-label={t`Label to explain`}
          data={labels.map((name, k) => ({ value: String(k), label: name }))}
          value={label}
          onChange={({ target: { value } }) => select(nodeAt(position, Number(value)))}
        />
        <span className="spacer" />
        <Button.Group data-control="pin">
          {(['pin', 'ban'] as const).map((kind) => (
            <Button
              key={kind}
              px={6}
              aria-pressed={constraint === kind}
              variant={constraint === kind ? 'filled' : 'default'}
              onClick={() => toggleConstraint({ kind, position, label })}
            >
              {kind === 'pin' ? t`Pin` : t`Ban`}
            </Button>
          ))}
        </Button.Group>
      </div>
      <table
        className="table"
        aria-label={t`The marginal in three parts`}
        data-control="marginal-parts"
        title={t`What the tokens to the left, the token's own features and the tokens to the right each say. Their product, normalised, is the marginal.`}
      >
        <thead>
          <tr>
            <td />
            <th>{t`Left`}</th>
            <th>{t`Own`}</th>
            <th>{t`Right`}</th>
            <th>{t`Marginal`}</th>
          </tr>
        </thead>
        <tbody>
          {shown.map((other) => (
            <tr key={other} style={{ fontWeight: other === label ? 700 : undefined }}>
              <th scope="row">
                <LabelChip labels={labels} label={other} />
              </th>
              {[left[other], own[other], right[other], marginal(other)].map((share, k) => (
                <td key={k} style={{ background: shareWash(0.8 * share) }}>
                  {short(share)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      <Features analysis={analysis} target={target} rival={rival} />
      {position > 0 && <EdgesIn analysis={analysis} target={target} />}
    </div>
  );
}

export function WhyTab({ analysis, selected }: { analysis: Analysis; selected: Target }) {
  const { labels, tokens, best, length } = analysis;
  const position = positionOf(selected, length);
  if (selected.kind !== 'edge')
    return (
      <WhyNode
        analysis={analysis}
        target={selected.kind === 'node' ? selected : nodeAt(position, best.path[position])}
      />
    );
  return (
    <>
      <h3>
        {tokens[position - 1]} <LabelChip labels={labels} label={selected.previous} /> → {tokens[position]}{' '}
        <LabelChip labels={labels} label={selected.label} />
      </h3>
      <Features analysis={analysis} target={selected} />
      <EdgesIn analysis={analysis} target={nodeAt(position, selected.label)} />
      <button className="link muted" onClick={() => select(nodeAt(position, selected.label))}>
        {t`Back to the node`}
      </button>
    </>
  );
}
