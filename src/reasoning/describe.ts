import { z } from 'zod';
import type { Group } from '../evidence/symptoms.js';
import type { Llm } from '../llm/llm.js';
import { estimateTokens } from '../llm/tokens.js';
import { singleLine, truncate } from '../system/text.js';
import { failuresSection } from './prompts/failures.js';

const MAX_FAILURE_TOKENS = 1800;
const MAX_DESCRIPTION_LENGTH = 800;

// The bound ends the answer of a small model that would ramble until it is cut off.
const answerSchema = z.object({ description: z.string().max(MAX_DESCRIPTION_LENGTH) });

/** Stage 1: the LLM puts the broken behaviour into words, which become the search query. */
export async function describe(
  group: Group,
  llm: Llm,
  system: string,
): Promise<{ text: string; model: string } | undefined> {
  const reply = await llm.ask({
    stage: 'describe',
    schema: answerSchema,
    maxAnswerTokens: 400,
    prompt(budget) {
      const room = Math.min(MAX_FAILURE_TOKENS, budget - estimateTokens(system));
      return { system, user: failuresSection(group.examples, group.failures.length, room) };
    },
  });
  const text = truncate(singleLine(reply?.answer.description ?? ''), MAX_DESCRIPTION_LENGTH);
  return reply && text !== '' ? { text, model: reply.model } : undefined;
}
