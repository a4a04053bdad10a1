import { z } from 'zod';
import { parseOptions } from '../../src/config/parse.js';
import { createLlm } from '../../src/llm/client.js';
import { estimateTokens } from '../../src/llm/tokens.js';
import { startFakeLlm } from '../support/fake-llm.js';
import { recordingLog } from '../support/log.js';

export const ranking = z.object({
  suspects: z.array(z.object({ id: z.int(), reason: z.string().max(80), line: z.int().nullable() })).max(3),
  verdict: z.enum(['code', 'outdated-test', 'environment']),
  verdictReason: z.string().nullable(),
});

export const ANSWER = {
  suspects: [{ id: 2, reason: 'Rounds down.', line: 26 }],
  verdict: 'code',
  verdictReason: null,
};

export function question(overrides = {}) {
  const prompt = () => ({ system: 'Answer in JSON.', user: 'Which method holds the bug?' });
  return { stage: 'rerank', prompt, schema: ranking, maxAnswerTokens: 300, ...overrides };
}

/** A prompt that uses all of its budget. */
export function fillBudget(budget) {
  const line = 'int kilograms = (int) Math.ceil(grams / GRAMS_PER_KILOGRAM);\n';
  return { system: 'Answer in JSON.', user: line.repeat((budget - 10) / estimateTokens(line)) };
}

export function clientWith(options, wrapFetch) {
  const log = recordingLog();
  return { llm: createLlm(parseOptions(options), log, wrapFetch), log };
}

export async function clientAndServer(serverSettings = {}, options = {}) {
  const { url, requests } = await startFakeLlm({ answer: ANSWER, ...serverSettings });
  return { ...clientWith({ 'llm-base-url': url, ...options }), requests };
}
