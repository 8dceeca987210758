export type Scale = 'log' | 'raw' | 'normalised';

interface ViewInfo {
  name: string;
  /** What a node's number is, on each scale that the view has. The first is the default. */
  quantities: Partial<Record<Scale, string>>;
  /** What the lines show. */
  edges: string;
}

const MARGINALS = { normalised: 'marginal probability', raw: 'alpha × beta', log: 'log (alpha × beta)' };

const views = {
  scores: {
    name: 'Scores',
    quantities: { log: 'node score u', raw: 'potential exp(u)', normalised: 'share of exp(u) in its column' },
    edges: 'edge scores t, solid above 0 and dashed below',
  },
  alpha: {
    name: 'Alpha',
    quantities: { raw: 'alpha', log: 'log alpha', normalised: 'share of alpha in its column' },
    edges: 'how much of alpha each edge brings',
  },
  beta: {
    name: 'Beta',
    quantities: { raw: 'beta', log: 'log beta', normalised: 'share of beta in its column' },
    edges: 'how much of beta each edge brings',
  },
  marginals: { name: 'Marginals', quantities: MARGINALS, edges: 'edge marginals' },
  viterbi: {
    name: 'Viterbi',
    quantities: {
      log: 'delta, the best score so far',
      raw: 'exp(delta)',
      normalised: 'share of exp(delta) in its column',
    },
    edges: 'back-pointers',
  },
  beam: {
    name: 'Beam',
    quantities: {
      log: 'best score reached',
      raw: 'exp(best score reached)',
      normalised: 'share of exp(score) in its column',
    },
    edges: 'the partial paths kept',
  },
  nbest: {
    name: 'N-best',
    quantities: MARGINALS,
    edges: 'the best paths; a number is the best rank through a node',
  },
  gradient: {
    name: 'Gradient',
    quantities: { normalised: 'expected minus observed count' },
    edges: 'the same for edges, dashed below 0',
  },
};

export type View = keyof typeof views;
export const VIEWS: Record<View, ViewInfo> = views;

export const scalesOf = (view: View): Scale[] => Object.keys(VIEWS[view].quantities) as Scale[];
