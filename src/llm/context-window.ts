import type { Reply } from './reply.js';
import type { ServerError } from './server-error.js';

/** A window is the size of a model's context, prompt and answer together, in `estimateTokens`' units. */
export const UNKNOWN_WINDOW = Infinity;

/** Room for a chat template, and for a tokenizer that counts more than the estimate. */
const MARGIN = 0.85;

const CONTEXT_SIZE = /(?:context (?:size|length|window)\D{1,12}|tokens > |allowed \(|Limit )(\d{3,})/;
const PROMPT_SIZE = /(?:request \(|resulted in |too long: |token count \(|request has )(\d{3,})/;

export interface RequestSize {
  promptTokens: number;
  answerLimit: number;
}

/** The prompt gets at least half, however long the answer may be. */
export function promptBudget(window: number, answerTokens: number): number {
  return window - Math.min(answerTokens, Math.floor(window / 2));
}

/** The window to use after the server refused a request as too large. */
export function windowAfterRefusal({ details }: ServerError, size: RequestSize): number {
  const context = Number(CONTEXT_SIZE.exec(details)?.[1]);
  if (!context) return Math.floor((size.promptTokens + size.answerLimit) / 2);
  return narrowed(context, size, Number(PROMPT_SIZE.exec(details)?.[1]));
}

/**
 * The window to use if the usage figures show that the server dropped the start of the prompt. Ollama keeps half
 * of its context and a few tokens (ollama/ollama issue 17427); before that it kept exactly its context.
 */
export function windowAfterSilentCut(
  { inputTokens: kept }: Reply,
  size: RequestSize,
  lastCut: number | undefined,
): number | undefined {
  const share = kept / size.promptTokens;
  const isPowerOfTwo = kept > 500 && Math.abs(kept - 2 ** Math.round(Math.log2(kept))) <= 4;
  const isRound = [500, 512].some((unit) => kept >= unit && kept % unit <= 4);
  const wasCut =
    kept === lastCut ||
    (isPowerOfTwo && share < 1 / MARGIN) ||
    (isRound && share < 0.65) ||
    // Below this the server counts only what it had not cached, or does not count.
    (kept >= 1000 && share < 0.5);
  if (!wasCut) return undefined;
  const keptItsContext = kept === lastCut || kept % 8 === 0;
  return narrowed(keptItsContext ? kept : 2 * kept, size);
}

/** The window to use if the answer stopped short of its limit because the context was full, as on llama.cpp. */
export function windowAfterFullContext(reply: Reply, size: RequestSize): number | undefined {
  const total = reply.inputTokens + reply.outputTokens;
  const fillsAContext = total > 4 && Math.abs(total - Math.round(total / 256) * 256) <= 4;
  const wasFull = reply.isCutOff && reply.outputTokens < size.answerLimit && fillsAContext;
  return wasFull ? narrowed(total, size, reply.inputTokens) : undefined;
}

function narrowed(context: number, { promptTokens, answerLimit }: RequestSize, counted?: number): number {
  const scale = counted ? Math.min(1, promptTokens / counted) : 1;
  return Math.floor(Math.min(context * scale, promptTokens + answerLimit) * MARGIN);
}
