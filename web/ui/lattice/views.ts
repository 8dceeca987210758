import { t } from '../../engine/language';

export type Scale = 'log' | 'raw' | 'normalised';

interface ViewInfo {
  name: string;
  /** What a node's number is, on each scale that the view has. The first is the default. */
  quantities: Partial<Record<Scale, string>>;
  /** What the lines show. */
  edges: string;
}

export type View = 'scores' | 'alpha' | 'beta' | 'marginals' | 'viterbi' | 'beam' | 'nbest' | 'gradient';

const marginals = () => ({
  normalised: t`marginal probability`,
  raw: t`alpha × beta`,
  log: t`log (alpha × beta)`,
});

export const views = (): Record<View, ViewInfo> => ({
  scores: {
    name: t`Scores`,
    quantities: {
      log: t`node score u`,
      raw: t`potential exp(u)`,
      normalised: t`share of exp(u) in its column`,
    },
    edges: t`edge scores t, solid above 0 and dashed below`,
  },
  alpha: {
    name: t`Alpha`,
    quantities: { raw: t`alpha`, log: t`log alpha`, normalised: t`share of alpha in its column` },
    edges: t`how much of alpha each edge brings`,
  },
  beta: {
    name: t`Beta`,
    quantities: { raw: t`beta`, log: t`log beta`, normalised: t`share of beta in its column` },
    edges: t`how much of beta each edge brings`,
  },
  marginals: { name: t`Marginals`, quantities: marginals(), edges: t`edge marginals` },
  viterbi: {
    name: t`Viterbi`,
    quantities: {
      log: t`delta, the best score so far`,
      raw: t`exp(delta)`,
      normalised: t`share of exp(delta) in its column`,
    },
    edges: t`back-pointers`,
  },
  beam: {
    name: t`Beam`,
    quantities: {
      log: t`best score reached`,
      raw: t`exp(best score reached)`,
      normalised: t`share of exp(score) in its column`,
    },
    edges: t`the partial paths kept`,
  },
  nbest: {
    name: t`N-best`,
    quantities: marginals(),
    edges: t`the best paths; a number is the best rank through a node`,
  },
  gradient: {
    name: t`Gradient`,
    quantities: { normalised: t`expected minus observed count` },
    edges: t`the same for edges, dashed below 0`,
  },
});

export const scalesOf = (view: View): Scale[] => Object.keys(views()[view].quantities) as Scale[];
