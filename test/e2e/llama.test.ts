import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import { clientWith, fillBudget, question } from '../llm/questions.js';

// The base URL of a llama.cpp server with a chat model. A context of 2048 tokens keeps this quick.
const url = process.env.FARLOC_TEST_LLM_URL;

describe.skipIf(!url)('a real llama.cpp server', () => {
  const schema = z.object({
    verdict: z.enum(['code', 'outdated-test']),
    line: z.int().min(1).max(9).nullable(),
  });

  it('enforces the schema, which the prompt does not describe', async () => {
    const { llm, log } = clientWith({ 'llm-base-url': url });
    const result = await llm.ask(question({ schema }));
    expect(log.warnings).toEqual([]);
    expect(result.answer.verdict).toMatch(/^(code|outdated-test)$/);
    expect(llm.usage().inputTokens).toBeGreaterThan(10);
  });

  it('answers once a prompt beyond its context has been shortened', async () => {
    const options = { 'llm-base-url': url, 'llm-max-prompt-tokens': '200000', 'llm-timeout': '500' };
    const { llm, log } = clientWith(options);
    const result = await llm.ask(question({ schema, prompt: fillBudget }));
    expect(log.warnings).toEqual([]);
    expect(log.infos).toEqual([expect.stringContaining('Shortening it')]);
    expect(result.answer.verdict).toMatch(/^(code|outdated-test)$/);
  });
});
