import type { Options } from '../../src/config/schema.js';
import type { DiffVariant } from '../diffs.js';

/** One way to run the product. Every variant of the paper is a set of the product's own options. */
export interface Row {
  title: string;
  options?: Partial<Options>;
  /** Whether the case's own description stands in for the describe stage. */
  description?: true;
  diff?: DiffVariant;
  /** The other rows run with the LLM off, whatever the flags say. */
  llm?: true;
}

export const rows: Record<string, Row> = {
  plain: { title: 'No LLM' },
  'no-encoder': { title: 'No LLM, no encoder', options: { encoder: 'none' } },
  bm25: { title: 'No LLM, BM25 alone', options: { retrieval: 'bm25' } },
  dense: { title: 'No LLM, encoder alone', options: { retrieval: 'dense' } },
  described: { title: 'Description', description: true },
  'described-no-encoder': {
    title: 'Description, no encoder',
    description: true,
    options: { encoder: 'none' },
  },
  'described-bm25': { title: 'Description, BM25 alone', description: true, options: { retrieval: 'bm25' } },
  'described-dense': {
    title: 'Description, encoder alone',
    description: true,
    options: { retrieval: 'dense' },
  },
  diff: { title: 'Diff', diff: 'real' },
  'diff-padded': { title: 'Diff, padded', diff: 'padded' },
  'diff-innocent': { title: 'Diff that misses the fault', diff: 'innocent' },
  llm: { title: 'LLM, both stages', llm: true },
  'llm-no-description': { title: 'LLM, no description', llm: true, options: { describe: false } },
  'llm-no-rerank': { title: 'LLM, no re-ranking', llm: true, options: { rerank: false } },
  'llm-paper': { title: "LLM, the paper's recipe", llm: true, options: { retrieval: 'dense' } },
  reranked: { title: 'Description, re-ranked', description: true, llm: true },
};

/** Percent, on Defects4J 1.2 with gpt-4.1-mini and UniXcoder (the paper's Tables I and II). */
export const paperRows = [
  { title: 'The paper, both LLM stages', top: [61, 75, 80] },
  { title: 'The paper, before re-ranking', top: [35, 56, 65], recallAt40: 90 },
];
