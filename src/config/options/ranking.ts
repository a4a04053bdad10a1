import { oneOf, text, wholeNumber, type Option } from '../option.js';

export const rankingOptions = {
  candidates: { ...wholeNumber(1, 200), description: 'Candidates that the LLM re-ranks.', default: '40' },
  top: { ...wholeNumber(1, 1000), description: 'Suspects to report.', default: '10' },
  maxGroups: {
    ...wholeNumber(1, 20),
    description: 'Failures are grouped by likely cause. This many groups are localised, largest first.',
    default: '3',
  },
  description: {
    ...text('text'),
    description: 'The failing behaviour in words, in place of the describe stage.',
  },
  retrieval: {
    ...oneOf('fused', 'dense', 'bm25'),
    description:
      "How methods are ranked before the LLM sees them. `fused` weighs all the evidence. `dense` is the paper's recipe: the encoder alone, over every candidate. `bm25` is word matching alone.",
    default: 'fused',
  },
  timeBudget: {
    ...wholeNumber(1, 86_400, 'seconds'),
    description:
      'Seconds to spend on embedding. The most promising methods go first, so a run out of time still answers.',
    default: '60',
  },
} satisfies Record<string, Option>;
